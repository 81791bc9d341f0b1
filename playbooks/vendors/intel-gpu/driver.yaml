table: driver
vendor: intel-gpu
kernelLog:
  failedToStart: ['i915.*declaring it wedged', 'Xe has declared device \S+ as wedged']
