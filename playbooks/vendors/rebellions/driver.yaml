table: driver
vendor: rebellions
faultsFrom: rbln-smi
deviceFiles: '/dev/rbln\d+'
# The device plugin judges each NPU by this file. 1 and 2, busy and initialising, are states that pass.
statusFiles:
  - {path: '/sys/class/rebellions/(rbln\d+)/status', healthy: "0", faulty: '[3-9]', faultyIfWithheld: '[12]'}
counts:
  sliced: {rebellions.ai/npu.partition: 'vf.*'}
