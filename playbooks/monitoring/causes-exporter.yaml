cause: exporter.on-cpu-node
title: The exporter runs on nodes that have no accelerator
for: pod
layer: exporter
summary: "{{ pod.owner.name }} fails on {{ pod.nodeName }}, which shows no sign of {{ pod.onOtherVendorsNode ? pod.vendor.name + ' ' + pod.vendor.device + 's' : 'an accelerator' }}"
explanation: >-
  The exporter's chart and manifest have no node selector, and the chart tolerates the control
  plane. On a node without a GPU there is no driver library, so the exporter exits at once.
subjects: pod.owner
fixes:
  - id: select-nodes
    title: Run the exporter only on the accelerator nodes
    if: size(pod.exporter.acceleratorSelector) > 0
    changes:
      - podSpec: {nodeSelector: "{{ pod.exporter.acceleratorSelector }}"}
  - id: select-nodes
    title: Label the accelerator nodes, and run the exporter only on those
    if: pod.vendor.plugin.nodeLabel != ''
    notes: Each new accelerator node needs this label too; set it on the node pool.
    changes:
      - target: pod.trouble.stack.unlabelledNodes
        label: {"{{ pod.vendor.plugin.nodeLabel }}": "true"}
      - podSpec: {nodeSelector: {"{{ pod.vendor.plugin.nodeLabel }}": "true"}}
  - id: select-nodes
    title: Give the exporter a node selector that matches only the accelerator nodes
    changes:
      - run: kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
---
cause: exporter.not-scheduled
title: The exporter is not scheduled on an accelerator node
for: node
accounts: true
affected: node.exporter.waitingPods
layer: exporter
severity: warning
summary: >-
  {{ node.exporter.controller.name }}
  {{ !node.exporter.selected ? 'does not select' : size(node.exporter.untoleratedTaints) > 0 ? 'does not tolerate the taints of' : 'does not fit on' }}
  {{ node.name }}, so its {{ node.vendor.device }}s have no metrics
explanation: >-
  A DaemonSet gets no pod on a node that it does not select or tolerate, and Kubernetes reports no
  error. The exporter's chart does not tolerate the usual GPU taint.
subjects: node.exporter.controller
groupBy: "{{ node.exporter.controller }}"
fixes:
  - id: schedule
    title: Let the exporter preempt other pods
    if: [node.exporter.selected, size(node.exporter.untoleratedTaints) == 0]
    notes: If its pod waits for a host port instead, another program on the node has that port.
    changes:
      - target: node.exporter.controller
        podSpec: {priorityClassName: system-node-critical}
  - id: schedule
    title: Let the exporter run on the node
    changes:
      - if: ["!node.exporter.selected", node.exporter.labelsWouldDo]
        label: "{{ node.exporter.missingLabels }}"
      - if: ["!node.exporter.selected", "!node.exporter.labelsWouldDo"]
        run:
          - "# Remove {{ node.exporter.unmet }} from its node selector or affinity"
          - kubectl edit {{ node.exporter.controller.management.editable.kind }} -n {{ node.exporter.controller.namespace }} {{ node.exporter.controller.management.editable.name }}
      - if: size(node.exporter.untoleratedTaints) > 0
        target: node.exporter.controller
        tolerate: node.exporter.untoleratedTaints
---
cause: exporter.out-of-memory
title: The exporter's memory limit is too low
for: pod
layer: exporter
summary: >-
  {{ pod.owner.name }} is OOMKilled on {{ pod.nodeName }} because
  {{ pod.trouble.memoryLimit == '' ? 'memory ran out' : 'it exceeds its memory limit of ' + pod.trouble.memoryLimit }}
explanation: >-
  The exporter embeds DCGM, which needs more memory with each GPU and each profiling field. The
  256Mi of some charts and of the static manifest is too little for a large node.
subjects: pod.owner
fixes:
  - id: more-memory
    title: Raise the exporter's memory limit to {{ pod.trouble.roomyMemory }}
    if: pod.trouble.memoryLimit != ''
    notes: If its use then grows steadily to the new limit, it leaks; move to a newer release.
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              resources: {limits: {memory: "{{ pod.trouble.roomyMemory }}"}}
  - id: more-memory
    title: Reserve memory for the exporter, since the node itself ran out
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              resources: {requests: {memory: 512Mi}}
---
cause: exporter.probe-too-early
title: A probe gives the exporter too little time
for: pod
layer: exporter
summary: >-
  {{ line.contains('Readiness') ? pod.owner.name + ' on ' + pod.nodeName + ' times out on its readiness probe, so it is never Ready' : 'The kubelet kills ' + pod.owner.name + ' on ' + pod.nodeName + ' ' + string(pod.exporter.probeDeadline) + ' s after each start, before its first collection' }}
explanation: >-
  The exporter's health page fails until it has collected once. That takes 30 s in old releases,
  and longer on a large or busy node.
subjects: pod.owner
fixes:
  - id: delay-probe
    title: Give the readiness probe 10 s
    if: line.contains('Readiness')
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.exporter.container }}"
              readinessProbe: {timeoutSeconds: 10}
  - id: delay-probe
    title: Start the probe after {{ pod.exporter.patientDelay }} s
    if: pod.exporter.killingProbe != ''
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.exporter.container }}"
              "{{ pod.exporter.killingProbe }}": {initialDelaySeconds: "{{ pod.exporter.patientDelay }}", timeoutSeconds: 5}
---
cause: exporter.profiling-unsupported
title: The exporter crashes on profiling fields that this GPU does not support
for: pod
layer: exporter
summary: "{{ pod.owner.name }} crashes on profiling fields that the GPUs of {{ pod.nodeName }} do not support"
explanation: >-
  The DCGM_FI_PROF_* fields need a data-centre GPU (Volta or newer), and all GPUs of a node must be
  the same model. The exporter checks only the first, and exits when it cannot watch them all.
subjects: pod.owner
fixes:
  - id: drop-profiling
    title: Remove the profiling fields from the counters file
    if: has(pod.exporter.counters.withoutProfiling)
    notes: The exporter's other nodes lose those fields too.
    changes:
      - target: pod.exporter.counters.configMap
        patch: "{{ pod.exporter.counters.withoutProfiling }}"
      - restart: pod
  - id: drop-profiling
    title: Give the exporter a counters file without profiling fields
    # A masked argument must not be written back.
    if: "!pod.exporter.otherArguments.exists(argument, argument.contains('[redacted]'))"
    notes: The exporter's other nodes lose those fields too.
    changes:
      - create:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: "{{ pod.owner.name }}-basic-counters", namespace: "{{ pod.namespace }}"}
          data: {dcgm-metrics.csv: "{{ pod.exporter.counters.basicRows }}"}
      - if: [has(pod.controller), has(pod.controller.management.policy)]
        target: pod.controller.management.policy
        patch: {spec: {dcgmExporter: {config: {name: "{{ pod.owner.name }}-basic-counters"}}}}
      - if: "!has(pod.controller) || !has(pod.controller.management.policy)"
        podSpec:
          volumes: [{name: basic-counters, configMap: {name: "{{ pod.owner.name }}-basic-counters"}}]
          containers:
            - name: "{{ pod.exporter.container }}"
              args: "{{ pod.exporter.otherArguments + ['-f', '/etc/basic-counters/dcgm-metrics.csv'] }}"
              volumeMounts: [{name: basic-counters, mountPath: /etc/basic-counters}]
---
cause: exporter.missing-privilege
title: The exporter is missing SYS_ADMIN
for: pod
layer: exporter
summary: "{{ pod.owner.name }} needs root and SYS_ADMIN, and crashes on {{ pod.nodeName }} without them"
explanation: DCGM needs root and the SYS_ADMIN capability to read profiling fields and MIG instances.
subjects: pod.owner
fixes:
  - id: grant-sys-admin
    title: Run the exporter as root with SYS_ADMIN
    notes: SYS_ADMIN is close to root on the node. The namespace's Pod Security level must be privileged.
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.exporter.container }}"
              securityContext:
                runAsNonRoot: false
                runAsUser: 0
                allowPrivilegeEscalation: true
                capabilities: {add: "{{ pod.exporter.neededCapabilities }}"}
---
cause: exporter.counters-invalid
title: The exporter's counters file does not parse
for: pod
layer: exporter
summary: "{{ pod.owner.name }} cannot read its counters file, {{ pod.exporter.counters.path }}"
explanation: >-
  Each row is "field, type, help", with a field that this DCGM knows and no comma in the help.
  Old exporters also want two commas in every comment.
subjects: pod.owner
saw: pod.exporter.counters.badRows
fixes:
  - id: mend-counters
    title: Give every row three columns and a known type
    if: ["size(pod.exporter.counters.badRows) > 0 || line.matches('number of fields|malformed')", has(pod.exporter.counters.repair)]
    changes:
      - target: pod.exporter.counters.configMap
        patch: "{{ pod.exporter.counters.repair }}"
      - restart: pod
  - id: mend-counters
    title: Correct the row or the file name shown in the log
    if: has(pod.exporter.counters.configMap)
    changes:
      - run: kubectl edit configmap -n {{ pod.exporter.counters.configMap.namespace }} {{ pod.exporter.counters.configMap.name }}
      - restart: pod
  - id: mend-counters
    title: Use a file that is in the image, such as /etc/dcgm-exporter/default-counters.csv
    changes:
      - run: kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
---
cause: exporter.hostengine-unreachable
title: The exporter cannot reach the DCGM host engine
for: pod
layer: exporter
summary: >-
  {{ pod.owner.name }} cannot reach the DCGM host
  engine{{ pod.exporter.remoteEngine == '' ? '' : ' at ' + pod.exporter.remoteEngine }} from
  {{ pod.nodeName }}
explanation: >-
  In remote mode the exporter reads from a host engine on the same node, on port 5555. That engine
  is missing or hung, the address is wrong, or a NetworkPolicy or the node's Service routing blocks
  the connection.
subjects: pod.owner
saw:
  - pod.exporter.enginePods.map(engine, engine.trouble.state)
  - source: "{{ pod.node }}"
    text: "{{ size(pod.exporter.enginePods) == 0 ? 'has no host engine pod' : '' }}"
fixes:
  - id: restart-engine
    title: Restart the host engine on this node, and then the exporter
    if: size(pod.exporter.enginePods) > 0
    changes:
      - restart: pod.exporter.enginePods
      - restart: pod
  - id: embed-engine
    title: Remove the engine's address from the operator's policy, since no engine is meant to run
    if:
      - has(pod.controller) && has(pod.controller.management.policy)
      - cluster.objects('ClusterPolicy').exists(policy, policy.text('spec.dcgm.enabled') == 'false')
    changes:
      - run:
          - "# Remove DCGM_REMOTE_HOSTENGINE_INFO from spec.dcgmExporter.env, or set spec.dcgm.enabled to true."
          - kubectl edit clusterpolicies.nvidia.com {{ pod.controller.management.policy.name }}
  - id: embed-engine
    title: Let the exporter run its own engine
    if: [has(pod.controller), has(pod.controller.management.policy)]
    notes: This removes the standalone host engine from every node. Keep it if other programs use it.
    changes:
      - target: pod.controller.management.policy
        patch: {spec: {dcgm: {enabled: false}}}
  - id: embed-engine
    title: Correct the address, or let the exporter run its own engine
    changes:
      - run:
          - "# Correct or remove DCGM_REMOTE_HOSTENGINE_INFO, or the -r argument"
          - kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
---
cause: exporter.driver-not-mounted
title: The exporter does not mount the platform's driver
for: pod
layer: exporter
summary: "{{ pod.owner.name }} does not mount /home/kubernetes/bin/nvidia, where GKE keeps the driver"
explanation: >-
  GKE has no NVIDIA runtime. Its plugin mounts the driver only into pods that request a GPU, and the
  exporter requests none. It must mount the driver itself, and be privileged to open the devices.
subjects: pod.owner
fixes:
  - id: mount-driver
    title: Mount the driver into the exporter
    notes: This makes the exporter privileged. GKE's managed DCGM metrics are the alternative.
    changes:
      - podSpec:
          volumes: [{name: nvidia-driver, hostPath: {path: /home/kubernetes/bin/nvidia}}]
          containers:
            - name: "{{ pod.exporter.container }}"
              securityContext: {privileged: true, allowPrivilegeEscalation: true}
              # The distroless image does not search the mounted folder by itself.
              env:
                - name: LD_LIBRARY_PATH
                  value: "/usr/local/nvidia/lib64{{ 'LD_LIBRARY_PATH' in pod.container.env ? ':' + pod.container.env['LD_LIBRARY_PATH'] : '' }}"
              volumeMounts: [{name: nvidia-driver, mountPath: /usr/local/nvidia, readOnly: true}]
---
cause: exporter.duplicate
title: Two exporters compete for the same GPUs
for: pod
layer: exporter
summary: >-
  {{ pod.owner.name }} competes for the GPUs of {{ pod.nodeName }} with
  {{ size(pod.exporter.rivals) > 0 ? pod.exporter.rivals[0].namespace + '/' + pod.exporter.rivals[0].owner.name : 'the exporter that AKS runs there' }}
explanation: >-
  Only one DCGM on a node can have the profiling counters, so the second exporter exits or runs
  without them, and every other series is doubled. The GPU Operator and managed GPU pools bring
  their own exporter.
subjects: [pod.exporter.redundant.owner, pod.owner]
affected: pod
saw: pod.exporter.rivals.map(rival, rival.trouble.state)
fixes:
  - id: remove-exporter
    title: Uninstall the second exporter
    if: [has(pod.exporter.redundant.controller), "pod.exporter.redundant.controller.management.chart == 'dcgm-exporter'", "pod.exporter.redundant.controller.management.helmRelease != ''"]
    notes: Diagnose again afterwards, to check that Prometheus scrapes the remaining one.
    changes:
      - run: >-
          helm uninstall {{ pod.exporter.redundant.controller.management.helmRelease }}
          -n {{ pod.exporter.redundant.controller.management.helmNamespace }}
  - id: remove-exporter
    title: Switch the operator's exporter off
    if: [has(pod.exporter.redundant.controller), has(pod.exporter.redundant.controller.management.policy)]
    changes:
      - target: pod.exporter.redundant.controller.management.policy
        patch: {spec: {dcgmExporter: {enabled: false}}}
  - id: remove-exporter
    title: Delete the second exporter
    notes: Diagnose again afterwards, to check that Prometheus scrapes the remaining one.
    changes:
      - run: kubectl delete {{ pod.exporter.redundant.owner.kind }} -n {{ pod.exporter.redundant.namespace }} {{ pod.exporter.redundant.owner.name }}
---
cause: exporter.retired-chart
title: The exporter comes from an archived project
for: chain
layer: exporter
severity: warning
summary: "{{ chain.controller.name }} comes from gpu-monitoring-tools, which was archived in 2021"
explanation: >-
  That chart stops at 2.4.0. Its probes start before the first collection, it does not export GPU
  utilisation, and its DCGM does not know newer GPUs. The exporter now has its own repository.
fixes:
  - id: replace-chart
    title: Replace it with the current chart
    notes: >-
      Carry over your node selector, tolerations and runtimeClassName, and diagnose again: the
      chart's defaults land on CPU nodes and are not selected by kube-prometheus-stack.
    changes:
      - if: chain.controller.management.helmRelease != ''
        run: helm uninstall {{ chain.controller.management.helmRelease }} -n {{ chain.controller.management.helmNamespace }}
      - if: chain.controller.management.helmRelease == ''
        run: kubectl delete daemonset -n {{ chain.controller.namespace }} {{ chain.controller.name }}
      # The chart makes a ServiceMonitor unless it is told not to, and fails where that kind does not exist.
      - run: >-
          helm install dcgm-exporter dcgm-exporter --repo https://nvidia.github.io/dcgm-exporter/helm-charts
          -n {{ chain.controller.namespace }}
          --set serviceMonitor.enabled={{ has(chain.monitor) || size(cluster.monitoring.prometheuses) > 0 }}
