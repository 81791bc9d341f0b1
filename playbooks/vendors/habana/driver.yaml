table: driver
vendor: habana
kernelLog:
  failedToStart: 'habanalabs.*Device (\S+ )?is NOT usable'
