if not is_variable('paper')
  subdir_done()
endif

test('paper_scene', executable('test_paper_scene', 'test_scene.c', paper_scene,
  include_directories: paper_include,
  dependencies: test_deps,
), timeout: 600)
test('paper', find_program('python3'),
  args: files('test_program.py'),
  env: {'MTGQST_PAPER': paper.full_path()},
  depends: paper,
  timeout: 600,
)
