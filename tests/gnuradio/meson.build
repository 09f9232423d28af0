if not is_variable('gnuradio_module')
  subdir_done()
endif

gnuradio_test_env = gnuradio_env + {'HOME': meson.current_build_dir()} # for GNU Radio's caches

test('gnuradio',
  executable('test_block', 'test_block.cpp',
    dependencies: [test_deps, gnuradio_block_dep, dependency('gnuradio-blocks', include_type: 'system')],
    override_options: gnuradio_build_options,
  ),
  env: gnuradio_test_env + {'CK_FORK': 'no'}, # GNU Radio starts a thread as it loads
  timeout: 120,
)
test('gnuradio_companion', find_program('test_companion.sh'),
  args: [grcc.full_path(), gnuradio_python.full_path()],
  env: gnuradio_test_env,
  depends: gnuradio_module,
  timeout: 120,
)
