test_include = include_directories('..')
test_support = static_library('test_support', 'main.c',
  include_directories: test_include,
  dependencies: [check_dep, internals_dep],
)
test_deps = declare_dependency(
  link_with: test_support,
  include_directories: test_include,
  dependencies: [check_dep, internals_dep],
)
