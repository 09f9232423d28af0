# An uninstrumented Python cannot load a sanitized module, and pybind11 shares GNU Radio's classes
# only between modules from the same compiler, which is GCC in the distributions.
gnuradio_option = get_option('gnuradio').disable_auto_if(
  get_option('b_sanitize') != 'none' or cc.get_id() != 'gcc' or meson.is_cross_build(),
)
grcc = find_program('grcc', required: gnuradio_option)
if not grcc.found() or not add_languages('cpp', required: gnuradio_option, native: false)
  subdir_done()
endif

# The first Python on the path need not be GNU Radio's.
gnuradio_python = import('python').find_installation(
  import('fs').parent(grcc.full_path()) / 'python3',
  modules: ['gnuradio'],
  required: gnuradio_option,
)
if not gnuradio_python.found()
  subdir_done()
endif

python_deps = [
  gnuradio_python.dependency(required: gnuradio_option, include_type: 'system'),
  dependency('pybind11', required: gnuradio_option, include_type: 'system'),
]
gnuradio_deps = []
foreach name : ['gnuradio-runtime', 'spdlog']
  gnuradio_deps += dependency(name, required: gnuradio_option, include_type: 'system')
endforeach
foreach dep : python_deps + gnuradio_deps
  if not dep.found()
    subdir_done()
  endif
endforeach
gnuradio_block_dep = declare_dependency(include_directories: '.', dependencies: gnuradio_deps)

# The library does the arithmetic, so optimising this would only slow the build.
gnuradio_build_options = ['cpp_std=c++17', 'optimization=0']
gnuradio_module = gnuradio_python.extension_module('gr_mtgqst', 'binding.cpp',
  dependencies: [gnuradio_block_dep, python_deps, mtgqst_dep],
  override_options: gnuradio_build_options,
)
gnuradio_env = {
  'PYTHONPATH': meson.current_build_dir(),
  'GRC_BLOCKS_PATH': meson.current_source_dir(),
}
meson.add_devenv(gnuradio_env, method: 'prepend')
