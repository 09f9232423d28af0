library_sources += files(
  'blocks.c', 'check.c', 'climb.c', 'covariance.c', 'detector.c', 'fit.c', 'inspect.c', 'leak.c',
  'memory.c', 'misfit.c', 'move.c', 'run.c', 'sample.c', 'scan.c', 'survey.c', 'tuning.c',
  'verdict.c',
)
