install_subdir('../include/mtgqst', install_dir: get_option('includedir'))

import('pkgconfig').generate(libmtgqst,
  description: 'Robust tests of whether a parameter has changed, for sensor arrays',
)

# Meson's cmake module would need CMake on the machine that builds the library.
prefix = get_option('prefix')
cmake_values = {
  'version': meson.project_version(),
  'major': meson.project_version().split('.')[0],
  'pointer_size': cc.sizeof('void *'),
  'libdir': prefix / get_option('libdir'),
  'includedir': prefix / get_option('includedir'),
  'requires': get_option('lapacke') + ' ' + get_option('blas'),
}
foreach name : ['mtgqstConfig.cmake', 'mtgqstConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake' / 'mtgqst',
  )
endforeach
