test_include = include_directories('..')

# Simulated scenes and the plain C, which benchmarks use too.
scenes = static_library('scenes', 'models.c', 'plain.c', 'random.c', 'record.c', 'scene.c', 'setups.c',
  include_directories: [test_include, public_include],
)
scenes_dep = declare_dependency(link_with: scenes, include_directories: test_include, dependencies: math_dep)

test_support = static_library('test_support', 'fixtures.c', 'main.c',
  dependencies: [check_dep, scenes_dep, internals_dep],
)
test_deps = declare_dependency(
  link_with: test_support,
  compile_args: '-DTESTS_DIR="@0@"'.format(meson.project_source_root() / 'tests'),
  dependencies: [check_dep, scenes_dep, internals_dep],
)
