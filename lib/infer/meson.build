library_sources += files(
  'blocks.c', 'check.c', 'climb.c', 'detector.c', 'fit.c', 'inspect.c', 'leak.c',
  'memory.c', 'run.c',
  'scan.c', 'survey.c', 'tuning.c', 'verdict.c',
)
