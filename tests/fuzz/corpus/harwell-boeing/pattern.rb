A pattern                                                               pattern
             2             1             1             0
pra                        2             3             3             0
(40I2)          (40I2)
 1 2 2 4
 2 1 2
