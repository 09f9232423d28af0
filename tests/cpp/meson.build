if add_languages('cpp', required: false, native: false)
  test('cpp',
    executable('test_cpp', 'test_cpp.cpp',
      cpp_args: ['-Wshadow', '-Wconversion', '-Wold-style-cast'],
      dependencies: test_deps,
      override_options: ['cpp_std=c++11'],
    ),
    timeout: 600,
  )
endif
