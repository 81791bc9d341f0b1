table: fault-codes
vendor: aws-neuron
name: Neuron error
inKernelLog: 'NEURON_HW_ERR=(?P<code>\w+)(?:.* nd-id=(?P<device>\d+))?'
statedActions:
  - {matches: action=TERMINATE_INSTANCE, action: replace}
codes:
  - {code: SRAM_UNCORRECTABLE_ERROR, action: replace, means: an uncorrectable error in its on-chip memory}
  - {code: NC_UNCORRECTABLE_ERROR, action: replace, means: an uncorrectable error in a NeuronCore}
  - {code: HBM_UNCORRECTABLE_ERROR, action: replace, means: an uncorrectable error in its memory}
  - {code: DMA_ERROR, action: replace, means: a failed DMA engine}
