mpi_dep = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
if mpi_dep.found()
  mpi_program = executable('mtgqst-mpi', 'main.c',
    c_args: '-D_FILE_OFFSET_BITS=64',
    dependencies: [mpi_dep, mtgqst_dep, math_dep],
  )
endif
