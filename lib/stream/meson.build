library_sources += files(
  'hold.c', 'identity.c', 'ledger.c', 'merge.c', 'push.c', 'ring.c', 'saved.c', 'stream.c',
)
