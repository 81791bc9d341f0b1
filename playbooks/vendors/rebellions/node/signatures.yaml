signature: npu-group-not-made
in: npu-allocation
matches: 'recreate RSD group'
means: The device plugin could not put the container's NPUs into a group of their own.
candidates: [npu.group-split, device.faulty]
