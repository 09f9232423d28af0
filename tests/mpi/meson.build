mpirun = find_program('mpirun', required: false)
if is_variable('mpi_program') and mpirun.found()
  test('mpi', find_program('test_ranks.sh'),
    args: [mpirun.full_path(), mpi_program, executable('record', 'record.c', dependencies: math_dep)],
    timeout: 120,
  )
endif
