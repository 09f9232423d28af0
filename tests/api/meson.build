suites += {
  'refusals': files('test_refusals.c'),
  'limits': files('test_limits.c'),
  'power': files('test_power.c'),
}

# The linker hands it the library's calls to these.
wrapped = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=posix_memalign,--wrap=free,--wrap=pthread_create']
if cc.has_multi_link_arguments(wrapped)
  suites += {'failures': files('test_failures.c')}
  suite_link_args += {'failures': wrapped}
endif
