subdir('support')

# Each folder adds its programs here, as name: sources. Each defines `Suite *test_suite(void)`.
suites = {}
suite_link_args = {}
subdir('base')
subdir('stats')
subdir('kernel')
subdir('huber')
subdir('model')
subdir('weight')
subdir('engine')
subdir('infer')
subdir('stream')
subdir('api')
subdir('soak')
subdir('samples')
subdir('paper')
subdir('docs')
subdir('watch')
subdir('cpp')
subdir('gnuradio')
subdir('mpi')

foreach name, sources : suites
  program = executable('test_' + name, sources, dependencies: test_deps, link_args: suite_link_args.get(name, []))
  # On a busy machine BLAS's threads only wait for each other. The real-time test must meet them.
  test(name, program, env: name == 'realtime' ? {} : {'OPENBLAS_NUM_THREADS': '1'}, timeout: 600)
endforeach
subdir('sweep')
subdir('bench')
subdir('fuzz')
