if not cc.has_header('Random123/threefry.h', required: get_option('paper'))
  subdir_done()
endif

paper_scene = files('likelihood.c', 'scene.c')
paper_include = include_directories('.')
paper = executable('mtgqst-paper',
  'detectors.c', 'experiment.c', 'fail.c', 'figure.c', 'main.c', 'report.c', paper_scene,
  dependencies: [mtgqst_dep, math_dep, threads_dep],
)
