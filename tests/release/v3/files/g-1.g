#d
  0:   #ffeedd
  b:b  #0000cc
  r:r  #cc0000
: rows
1r 1b
1b 1b
: columns
1r 1b
1b
1b
: end
