library_sources += files(
  'chunks.c', 'direct.c', 'level.c', 'probe.c', 'reader.c', 'strip.c', 'take.c', 'tally.c',
  'threads.c', 'totals.c', 'weighing.c',
)
