cause: metrics.monitor-missing
title: Nothing scrapes the exporter
for: chain
layer: prometheus
severity: warning
summary: "{{ chain.controller.name }} has no ServiceMonitor or PodMonitor, so Prometheus does not scrape it"
explanation: >-
  A Prometheus of the Prometheus Operator scrapes only what a monitor selects, and ignores
  prometheus.io/scrape annotations. The static manifest has no monitor, and a GPU Operator before
  26.7 creates one only when asked.
fixes:
  - id: add-monitor
    title: Have the operator create a ServiceMonitor
    if: [has(chain.policy), "chain.manifests.selection.namespace == chain.controller.namespace"]
    changes:
      - target: chain.policy
        patch: {spec: {dcgmExporter: {serviceMonitor: "{{ chain.manifests.operatorSettings }}"}}}
      - if: has(chain.manifests.selection.namespaceLabels)
        target: chain.manifests.selection.unlabelledNamespace
        label: "{{ chain.manifests.selection.namespaceLabels }}"
      - if: has(chain.manifests.selection.widening)
        target: chain.manifests.selection.prometheus
        jsonPatch: "{{ chain.manifests.selection.widening }}"
  - id: add-monitor
    title: Create a ServiceMonitor that Prometheus selects
    changes:
      - if: has(chain.manifests.service)
        create: "{{ chain.manifests.service }}"
      - create: "{{ chain.manifests.serviceMonitor }}"
      - if: has(chain.manifests.selection.namespaceLabels)
        target: chain.manifests.selection.unlabelledNamespace
        label: "{{ chain.manifests.selection.namespaceLabels }}"
      - if: has(chain.manifests.selection.widening)
        target: chain.manifests.selection.prometheus
        jsonPatch: "{{ chain.manifests.selection.widening }}"
---
cause: metrics.monitor-not-selected
title: Prometheus does not select the monitor
for: chain
layer: prometheus
summary: >-
  Prometheus {{ chain.monitor.selection.prometheus.name }} ignores {{ chain.monitor.ref }}:
  {{ chain.monitor.selection.problems }}
explanation: >-
  Prometheus uses only the monitors that match its label selector and its namespace selector, and
  silently ignores the others. kube-prometheus-stack requires its own release label by default.
subjects: [chain.monitor.ref, chain.monitor.selection.unlabelledNamespace]
fixes:
  - id: select-monitor
    title: Create the monitor in the exporter's own namespace
    if: chain.monitor.selection.confined
    changes:
      - create: "{{ chain.manifests.serviceMonitor }}"
  - id: select-monitor
    title: Have Prometheus select the monitor
    notes: >-
      {{ has(chain.monitor.selection.widening) || has(chain.monitor.selection.namespaceLabels) ? 'Prometheus then also uses every other monitor that now matches.' : '' }}
    changes:
      - if: [has(chain.monitor.selection.monitorLabels), has(chain.monitor.policy)]
        target: chain.monitor.policy
        patch: {spec: {dcgmExporter: {serviceMonitor: {additionalLabels: "{{ chain.monitor.selection.monitorLabels }}"}}}}
      # AMD's operator gives its monitor the name of the DaemonSet.
      - if: [has(chain.monitor.selection.monitorLabels), chain.controller.management.editable.kind == 'deviceconfig', chain.monitor.ref.name == chain.controller.name]
        target: chain.controller.management.editable
        patch: {spec: {metricsExporter: {prometheus: {serviceMonitor: {labels: "{{ chain.monitor.selection.monitorLabels }}"}}}}}
      - if: [has(chain.monitor.selection.monitorLabels), "!has(chain.monitor.policy)"]
        target: chain.monitor.ref
        label: "{{ chain.monitor.selection.monitorLabels }}"
      - if: has(chain.monitor.selection.namespaceLabels)
        target: chain.monitor.selection.unlabelledNamespace
        label: "{{ chain.monitor.selection.namespaceLabels }}"
      - if: has(chain.monitor.selection.widening)
        target: chain.monitor.selection.prometheus
        jsonPatch: "{{ chain.monitor.selection.widening }}"
---
cause: metrics.service-mismatch
title: The monitor does not match the exporter
for: chain
layer: prometheus
summary: "{{ chain.monitor.ref }} does not match {{ chain.controller.name }}: {{ chain.monitor.mismatch.problem }}"
explanation: >-
  A ServiceMonitor selects a Service by its labels and a port by its name, and the Service selects
  the pods. If one of those does not match, Prometheus reports no error. The GPU Operator calls the
  port gpu-metrics; the chart calls it metrics.
subjects: chain.monitor.ref
fixes:
  - id: connect
    title: Make the monitor, the Service and the pods match
    if: has(chain.monitor.mismatch.patch)
    changes:
      - target: chain.monitor.mismatch.target
        jsonPatch: "{{ chain.monitor.mismatch.patch }}"
  - id: connect
    title: Create the Service that the monitor selects
    if: has(chain.manifests.service)
    changes:
      - create: "{{ chain.manifests.service }}"
---
cause: metrics.target-missing
title: Prometheus has no target for a correct monitor
for: chain
layer: prometheus
severity: warning
summary: Prometheus has no target for {{ chain.controller.name }}, although it selects {{ chain.monitor.ref }}
explanation: >-
  The selectors and the port are right. Either Prometheus has no permission to list that namespace's
  endpoints, its operator rejected the monitor, or a relabelling rule drops the target.
subjects: chain.monitor.ref
saw: {text: none of its Ready pods is among the active targets}
fixes:
  - id: look
    title: Look for a Forbidden error or a rejected monitor
    changes:
      - run:
          - >-
            kubectl logs -n {{ chain.monitor.selection.prometheus.namespace }} -l app.kubernetes.io/name=prometheus
            -c prometheus --tail 500 | grep forbidden
          - kubectl describe {{ chain.monitor.ref.kind }} -n {{ chain.monitor.ref.namespace }} {{ chain.monitor.ref.name }}
---
cause: metrics.target-down
title: Prometheus cannot scrape the exporter
for: chain
layer: prometheus
summary: >-
  Prometheus cannot scrape {{ count(size(chain.scrapes.down), 'Ready pod') }} of {{ chain.controller.name }}:
  {{ chain.scrapes.error.matches('deadline|timeout') ? 'the scrape times out' :
  chain.scrapes.error.contains('refused') ? 'the connection is refused' : chain.scrapes.error }}
explanation: >-
  Prometheus found the pods, so the monitor is right. A time-out means that a NetworkPolicy or a
  firewall drops the traffic, or that the exporter is slow. A refusal means that nothing listens on
  that port and address. An HTTP or TLS error means the wrong path, scheme or credentials.
affected: chain.scrapes.down
fixes:
  - id: allow-scrape
    title: Let Prometheus through the NetworkPolicy that isolates the exporter
    if: ["chain.scrapes.error.matches('deadline|timeout|refused|no route')", size(chain.blockingPolicies) > 0]
    notes: "{{ chain.blockingPolicies }} limits who may connect to the exporter."
    changes:
      - create:
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: "{{ chain.controller.name }}-from-prometheus", namespace: "{{ chain.controller.namespace }}"}
          spec:
            podSelector: {matchLabels: "{{ chain.podLabels }}"}
            policyTypes: [Ingress]
            ingress:
              - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "{{ chain.scrapes.scraperNamespace }}"}}}]
                ports: [{port: "{{ chain.port }}", protocol: TCP}]
  - id: look
    title: Find what drops or delays the scrape
    if: chain.scrapes.error.matches('deadline|timeout|no route')
    changes:
      - run:
          - kubectl get networkpolicies -A
          - "# With no policy, check the firewall between the nodes for port {{ chain.port }}."
          - "# If the exporter logs a failed write, the traffic arrives: raise the monitor's scrapeTimeout."
          - kubectl logs -n {{ chain.controller.namespace }} {{ chain.scrapes.down[0].name }} --tail 20
  - id: look
    title: Compare the scrape's port, path and scheme with the exporter's
    changes:
      - run:
          - "# The exporter is set to port {{ chain.port }}, and must listen on the pod's address, not on localhost"
          - kubectl get daemonset -n {{ chain.controller.namespace }} {{ chain.controller.name }} -o yaml
      - if: has(chain.monitor)
        run: kubectl edit {{ chain.monitor.ref.kind }} -n {{ chain.monitor.ref.namespace }} {{ chain.monitor.ref.name }}
---
cause: metrics.field-missing
title: The exporter omits a field that the standard dashboard needs
for: chain
layer: exporter
severity: warning
summary: >-
  {{ chain.controller.name }} does not export {{ chain.exposition.missingFields }}, so the standard
  dashboard {{ 'DCGM_FI_DEV_GPU_TEMP' in chain.exposition.missingFields ? 'is empty' : 'has empty panels' }}
explanation: >-
  The exporter collects only the fields in its counters file. Grafana dashboard 12239 builds its
  variables from DCGM_FI_DEV_GPU_TEMP, so without that one every panel is empty.
fixes:
  - id: add-fields
    title: Add {{ chain.exposition.missingFields }} to the counters file
    if: has(chain.exposition.patch)
    changes:
      - target: chain.counters.configMap
        patch: "{{ chain.exposition.patch }}"
      - restart: chain.controller
  - id: add-fields
    title: Add {{ chain.exposition.missingFields }} to the counters file
    changes:
      - run:
          - "# Mount a file at {{ chain.counters.path }} that also has these rows:"
          - printf '%s\n' {{ chain.exposition.missingRows }}
          - kubectl edit daemonset -n {{ chain.controller.namespace }} {{ chain.controller.name }}
---
cause: metrics.pod-labels-missing
title: The metrics do not say which pod uses a GPU
for: chain
layer: exporter
severity: warning
summary: "{{ chain.controller.name }} has no pod or namespace label on a busy GPU's metrics"
explanation: >-
  The exporter asks the kubelet's pod-resources socket which pod has each device, and matches the
  answer by the GPU's UUID. That fails silently when the mapping is off, when the socket is not
  mounted, or when the plugin names devices in another way, as GKE's does.
fixes:
  - id: map-pods
    title: Point it at the folder that holds the kubelet's pod-resources socket
    if: "!chain.dcgm"
    notes: The setting is kubelet.podResourceAPISocketPath in AMD's chart, and spec.metricsExporter.podResourceAPISocketPath in a DeviceConfig.
    changes:
      - target: chain.deviceUsers[0]
        runOnNode: find /var -path '*/pod-resources/kubelet.sock'
  - id: map-pods
    title: Mount the kubelet's pod-resources socket, and turn pod mapping on
    if: "!chain.readyPods[0].container.mounts.exists(mount, mount.hostPath != '' && '/var/lib/kubelet/pod-resources'.startsWith(mount.path) || mount.hostPath.contains('pod-resources'))"
    changes:
      - target: chain.controller
        podSpec:
          volumes: [{name: pod-resources, hostPath: {path: /var/lib/kubelet/pod-resources}}]
          containers:
            - name: "{{ chain.readyPods[0].exporter.container }}"
              env: [{name: DCGM_EXPORTER_KUBERNETES, value: "true"}]
              volumeMounts: [{name: pod-resources, mountPath: /var/lib/kubelet/pod-resources, readOnly: true}]
  - id: map-pods
    title: Match devices by name, as GKE's plugin reports them
    if:
      - has(chain.deviceUsers[0].node) && chain.deviceUsers[0].node.platform.cloud == 'gke' && !has(chain.policy)
      - "!chain.readyPods[0].container.env.exists(name, chain.readyPods[0].container.env[name] == 'device-name')"
    changes:
      - target: chain.controller
        podSpec:
          containers:
            - name: "{{ chain.readyPods[0].exporter.container }}"
              env: [{name: DCGM_EXPORTER_KUBERNETES, value: "true"}, {name: DCGM_EXPORTER_KUBERNETES_GPU_ID_TYPE, value: device-name}]
  - id: map-pods
    title: Turn pod mapping on
    if: "!chain.readyPods[0].container.env.exists(name, name == 'DCGM_EXPORTER_KUBERNETES' && chain.readyPods[0].container.env[name] == 'true')"
    changes:
      - target: chain.controller
        podSpec:
          containers:
            - {name: "{{ chain.readyPods[0].exporter.container }}", env: [{name: DCGM_EXPORTER_KUBERNETES, value: "true"}]}
  - id: map-pods
    title: Check that the mounted folder contains the kubelet's socket
    notes: MicroK8s and k0s keep the kubelet's folder elsewhere. Set the chart's kubeletPath to the pod-resources folder in it.
    changes:
      - run: >-
          kubectl get daemonset -n {{ chain.controller.namespace }} {{ chain.controller.name }} -o jsonpath='{.spec.template.spec.volumes}'
      - target: chain.deviceUsers[0]
        runOnNode: find /var -path '*/pod-resources/kubelet.sock'
