cause: onboard.unlabelled
title: A new node is missing the device plugin's label
for: node
layer: scheduler
severity: warning
summary: "{{ node.name }} is missing the label {{ node.vendor.plugin.nodeLabel }}=true"
explanation: >-
  The device plugin fails on a node without the hardware, so it is confined to the nodes that have
  this label.
fixes:
  - id: label
    title: Label it as a node with {{ node.vendor.name }} {{ node.vendor.device }}s
    notes: Put the label on the node's pool or template too, or the next node will not have it.
    changes:
      - label: {"{{ node.vendor.plugin.nodeLabel }}": "true"}
---
cause: onboard.opted-out
title: The node is not meant to advertise its devices
for: node
layer: kubelet
severity: warning
summary: "{{ node.name }} is set up not to advertise {{ node.vendor.resource }}"
explanation: >-
  A label keeps the device plugin off it or gives its devices to virtual machines, or a sharing
  plugin advertises them under a name of its own. Someone chose that, so onboarding leaves it alone.
fixes:
  - id: look
    title: Find the label or the resource, and ask whoever set it
    changes:
      - run: kubectl describe node {{ node.name }}
---
cause: onboard.exporter-missing
title: No metrics exporter is installed
for: node
layer: exporter
severity: warning
summary: "Nothing exports the metrics of the {{ node.vendor.device }}s of {{ node.name }}"
explanation: >-
  The kubelet reports nothing about accelerators. Their use, memory and temperature come from the
  vendor's exporter, a DaemonSet that Prometheus scrapes.
fixes:
  - id: install-exporter
    title: Turn the operator's exporter on
    if: has(node.operands.operator)
    changes:
      - run: kubectl edit {{ node.operands.operator.policyResource }}
  - id: install-exporter
    title: Turn the exporter on in the DeviceConfig
    if:
      - node.vendor.id == 'amd' && has(node.plugin.controller)
      - node.plugin.controller.management.editable.kind == 'deviceconfig'
    changes:
      - target: node.plugin.controller.management.editable
        patch: {spec: {metricsExporter: {enable: true}}}
  - id: install-exporter
    title: Install AMD's metrics exporter
    if: node.vendor.id == 'amd'
    notes: If the node has a taint, add it to the chart's tolerations.
    changes:
      - label: {amd.com/gpu.present: "true"}
      - run: >-
          helm install exporter device-metrics-exporter-charts --repo https://rocm.github.io/device-metrics-exporter
          --namespace kube-amd-gpu --create-namespace --set-string 'nodeSelector.amd\.com/gpu\.present=true'
  - id: install-exporter
    title: Install the vendor's exporter
    changes:
      - run:
          - "# Install the metrics exporter of {{ node.vendor.name }}. {{ node.vendor.guide }}"
          - kubectl get daemonsets -A
---
cause: onboard.prometheus-missing
title: No Prometheus is installed
for: node
layer: prometheus
severity: warning
summary: The cluster has no Prometheus to scrape the exporter
explanation: >-
  The chart kube-prometheus-stack installs Prometheus, its operator and Grafana. By default it uses
  only the ServiceMonitors of its own release; the setting below makes it use all.
fixes:
  - id: install-prometheus
    title: Install kube-prometheus-stack
    changes:
      - run: >-
          helm install prometheus kube-prometheus-stack --repo https://prometheus-community.github.io/helm-charts
          --namespace prometheus --create-namespace
          --set prometheus.prometheusSpec.serviceMonitorSelectorNilUsesHelmValues=false
---
cause: onboard.metrics-awaited
title: A new exporter's metrics have not arrived yet
for: node
layer: exporter
severity: advice
summary: >-
  {{ has(node.exporter.pod) && node.exporter.pod.ready ? 'Prometheus has not yet scraped the exporter on'
  : 'The exporter has not yet started on' }} {{ node.name }}
explanation: >-
  The exporter's image is large, and Prometheus takes a minute or two to load a new monitor and
  scrape for the first time.
fixes:
  - id: wait
    title: Wait, and watch its pod
    changes:
      - run: kubectl get pods -A --watch --field-selector spec.nodeName={{ node.name }}
---
cause: onboard.operator-idle
title: The operator creates no device plugin
for: node
layer: plugin
severity: warning
summary: The operator has created no device plugin for {{ node.name }}
explanation: >-
  Its policy turns the plugin off, or the operator does not recognise the node as an accelerator
  node. A separately installed plugin would conflict with the operator's once that starts.
fixes:
  - id: look
    title: Read the operator's policy and its log
    if: has(node.operands.operator)
    changes:
      - run:
          - kubectl get {{ node.operands.operator.policyResource }} -o yaml
          - kubectl logs -n {{ node.operands.operator.controller.namespace }} deployment/{{ node.operands.operator.controller.name }} --tail 50
  - id: look
    title: Find the operator that labelled the node
    changes:
      - run: kubectl describe node {{ node.name }}
