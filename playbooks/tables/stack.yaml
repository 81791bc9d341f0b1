# What holds for every vendor. A vendor's folder adds its own part to each of these tables.
table: exporter
port: 9090
anyObjects: '[gn]pus?[-_]?(metrics|exporter|monitor)'
---
table: change-risks
orderLabels: '.*/(.*driver-upgrade-state|[gn]pu\.(deploy|workload)\..*)'
policyKinds: clusterpolicy$
---
table: onboarding
divided: (?i)shared
---
table: node-pools
labels: [kubernetes.azure.com/agentpool, agentpool, eks.amazonaws.com/nodegroup,
  alpha.eksctl.io/nodegroup-name, cloud.google.com/gke-nodepool, kops.k8s.io/instancegroup,
  karpenter.sh/nodepool]
accelerated: '(?i)gpu|Standard ?_?N[CDV]|(^|[^a-z0-9])(npu|g[3-6][a-z]*|p[3-6][a-z]*|n[cd]\d\w*|inf\d|trn\d)([^a-z0-9]|$)'
cloudName: ['^aks-(\w+)-\d+-vmss', '^eks-(.+?)-[0-9a-f]{8}(?:-[0-9a-f-]+)?$', '^gke-.*?([a-z0-9]+)-[0-9a-f]{8}-grp$']
