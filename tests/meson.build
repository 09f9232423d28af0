subdir('support')

# Each folder adds its programs here, as name: sources. Each defines `Suite *test_suite(void)`.
suites = {}
subdir('base')
subdir('stats')
subdir('kernel')
subdir('huber')
subdir('samples')
subdir('paper')
subdir('docs')
subdir('watch')
subdir('cpp')
subdir('gnuradio')
subdir('mpi')

foreach name, sources : suites
  test(name, executable('test_' + name, sources, dependencies: test_deps), timeout: 600)
endforeach
subdir('bench')
