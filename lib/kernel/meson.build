library_sources += files('dispatch.c', 'tile.c')

# Compiled once per instruction set and precision.
kernel_sources = files(
  'clip.c', 'deposit.c', 'direct_leak.c', 'load.c', 'presence.c', 'product.c', 'project.c',
  'project_long.c', 'screen.c', 'steering.c', 'survey.c', 'table.c', 'weigh.c',
)
# Compiled once per instruction set, in one precision.
sources_by_bits = {'32': files('merits.c'), '64': files('moments.c', 'rows.c', 'scatter.c')}

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl', '-mfma'],
  }
endif

kernel_objects = []
foreach isa, isa_args : instruction_sets
  foreach bits, own_sources : sources_by_bits
    kernel_objects += static_library('kernel_' + isa + '_' + bits,
      kernel_sources + own_sources,
      c_args: [library_args, isa_args, '-ffp-contract=fast', '-DMTG_ISA=' + isa, '-DMTG_BITS=' + bits],
      include_directories: library_includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    ).extract_all_objects(recursive: false)
  endforeach
endforeach
