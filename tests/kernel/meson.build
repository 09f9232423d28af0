suites += {'kernel': files('test_kernel.c')}
