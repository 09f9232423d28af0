# Each folder builds one program, if what it needs is installed.
subdir('paper')

short_examples = []
foreach name : ['covariance', 'custom_weight', 'demo', 'huber', 'nonlinear_mean', 'sliding_window']
  short_examples += executable(name == 'demo' ? 'mtgqst-demo' : name, name + '.c',
    dependencies: [mtgqst_dep, math_dep],
  )
endforeach
subdir('watch')
subdir('gnuradio')
subdir('mpi')
