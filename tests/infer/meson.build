suites += {
  'verdict': files('test_verdict.c'),
  'blocks': files('test_blocks.c'),
  'inspect': files('test_inspect.c'),
  'check': files('test_check.c'),
  'estimate': files('test_estimate.c'),
  'rates': files('test_rates.c'),
}
