project('mtgqst', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_XOPEN_SOURCE=700', language: 'c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wcast-qual', '-Wformat=2', '-Wundef',
  ),
  language: 'c',
)

math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')
public_include = include_directories('include')

subdir('lib')
subdir('pkgconfig')
subdir('docs')

examples_option = get_option('examples').disable_auto_if(meson.is_subproject())
if examples_option.allowed()
  subdir('examples')
endif

tests_option = get_option('tests').disable_auto_if(meson.is_subproject())
check_dep = dependency('check', required: tests_option)
if check_dep.found()
  subdir('tests')
endif
