bench = executable('bench', 'huber.c', 'main.c', 'programs.c', 'rows.c', 'timing.c', 'trial.c',
  dependencies: [scenes_dep, mtgqst_dep],
)
bench_programs = []
bench_environment = environment({'OPENBLAS_NUM_THREADS': '1'})
foreach variable, name : {'watch_program': 'MTGQST_WATCH', 'paper': 'MTGQST_PAPER'}
  if is_variable(variable)
    bench_programs += get_variable(variable)
    bench_environment.set(name, get_variable(variable).full_path())
  endif
endforeach
benchmark('bench', bench, env: bench_environment, depends: bench_programs, timeout: 1800, verbose: true)
