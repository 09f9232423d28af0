private_include = include_directories('.')
library_includes = [public_include, private_include]
library_deps = [dependency(get_option('lapacke')), dependency(get_option('blas')), math_dep, threads_dep]
# Nothing reads errno, and setting it keeps sqrt from being inlined.
library_args = ['-fno-math-errno']
# With TLS descriptors, a thread's first error message needs no allocation, even after dlopen.
library_args += cc.get_supported_arguments('-mtls-dialect=gnu2')
if get_option('b_sanitize') != 'none'
  library_args += '-DMTG_SANITIZED'
endif

library_sources = []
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

# Compiled once, for the installed libraries and for the tests, which reach inside.
internals = static_library('internals', library_sources,
  c_args: library_args,
  include_directories: library_includes,
  dependencies: library_deps,
  objects: kernel_objects,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internals_dep = declare_dependency(
  link_with: internals,
  include_directories: library_includes,
  dependencies: library_deps,
)

version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'mtgqst.map'
libmtgqst = library('mtgqst',
  objects: internals.extract_all_objects(recursive: true),
  dependencies: library_deps,
  link_args: cc.get_supported_link_arguments(version_script),
  link_depends: 'mtgqst.map',
  version: meson.project_version(),
  install: true,
)
mtgqst_dep = declare_dependency(link_with: libmtgqst, include_directories: public_include)
meson.override_dependency('mtgqst', mtgqst_dep)
