# Labels that differ between any two nodes, and the exceptions that are compared all the same.
table: node-comparison
ignoredLabels: [hostname, 'topology\.', 'failure-domain\.', '^beta\.', 'instance-type$', '/zone$', '^feature\.node\.kubernetes\.io/']
comparedLabels: '^feature\.node\.kubernetes\.io/pci-'
