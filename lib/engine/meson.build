library_sources += files(
  'chunks.c', 'level.c', 'probe.c', 'reader.c', 'strip.c', 'tally.c', 'threads.c', 'totals.c',
  'weighing.c',
)
