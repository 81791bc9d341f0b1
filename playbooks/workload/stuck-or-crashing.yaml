id: pod-failing
title: A pod is scheduled but does not work
for: pod
menu: 3
when: [pod.unsteady, pod.workload, "!pod.deviceUse.superseded"]
steps:
  - ask: Is its node healthy?
    layer: kubelet
    byHand: kubectl describe node {{ pod.nodeName }}
    if: pod.deviceUse.concernsDevice
    follow: node-health
  - ask: Does its DRA driver work?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
    if: [pod.phase == 'Pending', "pod.trouble.warnings.exists(each, each.text.contains('prepare dynamic resources'))", has(pod.node)]
    follow: component-fault
    with: pod.node.stackPods.filter(each, each.role == 'dra-driver' && each.stalled)
  - ask: Is only one plugin registered for its devices?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
    if: pod.deviceUse.rejected
    follow: rival-plugins
  - ask: Does its own environment let it use its devices?
    layer: pod
    byHand: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
    follow: pod-environment
  - ask: Does the container runtime give it its devices?
    layer: runtime
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    follow: pod-runtime
  - ask: Is its error free of signs of a driver or device fault?
    layer: driver
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    follow: device-error
  - ask: Does the plugin allow its request?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: pod.deviceUse.rejected
    signatures: allocation-refusal
    read: pod.trouble.messages
  - ask: Does the kubelet know the DRA driver of its claims?
    layer: plugin
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    if:
      - pod.health.ailment == 'not-started' && has(pod.node) && has(pod.node.vendor)
      - >-
        pod.trouble.complaints.exists(each, each.text.matches('DRA driver [^ ]+ is not registered|not found in the list of registered DRA plugins')
        && each.text.contains(pod.node.vendor.resource.split('/')[0]))
    follow: dra-unregistered
  - ask: Can the DRA driver prepare its claims?
    layer: plugin
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    if: pod.health.ailment == 'not-started'
    signatures: claim-preparation
    read: pod.trouble.complaints
  - ask: Does it fit on its node?
    layer: kubelet
    byHand: kubectl describe node {{ pod.nodeName }}
    if: pod.deviceUse.rejected
    follow: pod-misplaced
  - ask: Do the kubelet and the kernel let it run?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    follow: pod-stopped
  - ask: Can it reach its peers?
    layer: pod
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    follow: pod-fabric
  - ask: Is its output free of known errors?
    layer: pod
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: workload-failure
    read: pod.deviceUse.fatalWords
    saw: pod.trouble.state
  - ask: Is it given enough devices, shared memory, disk and time?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: pod.health.ailment in ['failing', 'restarting']
    follow: pod-cramped
  - ask: Does its command keep running, rather than exit at once with code 0?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.deviceUse.exitsAtOnce"
    saw: pod.trouble.state
    otherwise: workload.exits-at-once
---
id: pod-misplaced
title: A pod does not fit on the node in its nodeName
for: pod
steps:
  - ask: Does the node have such a device?
    layer: kubelet
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.scheduling.rejection.obstacle != 'no-devices'
    saw: pod.trouble.messages
    otherwise: workload.selector-mismatch
  - ask: Does it have as many as the pod requests?
    layer: kubelet
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.scheduling.rejection.obstacle != 'size'
    saw: pod.trouble.messages
    otherwise: workload.request-exceeds-node
  - ask: Did older pods leave enough of them free?
    layer: kubelet
    byHand: gpumedic devices
    ok: pod.scheduling.rejection.obstacle != 'devices-held'
    saw:
      - pod.trouble.messages
      - text: "older pods with devices: {{ pod.scheduling.rejection.holders }}"
    otherwise: workload.devices-in-use
---
signature: kubelet-had-no-device
in: workload-failure
matches: >-
  no healthy devices present|cannot allocate (unregistered|unhealthy) device|requested number of devices unavailable|didn't have enough resource: [\w.-]+/
means: >-
  The kubelet had no such device available when it admitted the pod: after a restart it admits pods
  before the plugin has registered again.
candidates: [workload.admitted-before-plugin]
---
signature: shared-request-too-large
in: allocation-refusal
matches: >-
  maximum request size for shared resources is 1
means: >-
  The node's GPUs are shared, and two shares give no more compute than one, so the plugin rejects a
  request for more than one.
candidates: [workload.request-exceeds-node]
---
signature: image-requires-newer-cuda
in: workload-failure
matches: >-
  unsatisfied condition: cuda>=
means: >-
  The image declares the CUDA version that it needs, and the node's driver is older. The container
  never started.
candidates: [workload.driver-too-old]
---
signature: program-finds-driver-too-old
in: workload-failure
matches: >-
  NVIDIA driver on your system is too old|CUDA driver version is insufficient|cudaErrorInsufficientDriver|PTX was compiled with an unsupported toolchain|CUDA_ERROR_UNSUPPORTED_PTX_VERSION|forward compatibility was attempted on non supported HW|This container was built for NVIDIA Driver Release|CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE|cudaErrorCallRequiresNewerDriver|Driver does not support the required nvenc API
means: >-
  The program was built for a newer CUDA than the driver supports. The CUDA runtime says
  "insufficient" also when the container was given no driver library at all.
candidates: [workload.driver-too-old]
---
signature: no-kernel-for-gpu
in: workload-failure
matches: >-
  no kernel image is available|CUDA_ERROR_NO_BINARY_FOR_GPU|cudaErrorNoKernelImageForDevice|CUDA capability sm_\d+ is not compatible|CUDA error: invalid device function|hipErrorNoBinaryForGpu|only supported on GPUs with compute capability|only supports Ampere GPUs|GPU, which is not (yet )?supported (by|in) this|No supported GPU\(s\) detected|invalid value for --gpu-architecture|Unsupported gpu architecture|is not defined for option 'gpu-name'|Minimum capability: \d+\. Current capability
means: >-
  The program contains no code for this GPU's architecture: it is older than the GPU, or has dropped
  support for it.
candidates: [workload.gpu-not-supported]
---
signature: device-out-of-memory
in: workload-failure
matches: >-
  (?i)(CUDA|HIP)( error:| failure:?)? out of memory|CUDA_ERROR_OUT_OF_MEMORY|cudaErrorMemoryAllocation|cudaMalloc failed|OOM when allocating tensor.*GPU|RESOURCE_EXHAUSTED: Out of memory|CU(BLAS|DNN)_STATUS_ALLOC_FAILED|No available memory for the cache blocks|Free memory on device .* is less than desired|tokens that can be stored in KV cache|larger than the available KV cache memory|cupy\.cuda\.memory\.OutOfMemoryError|hipErrorOutOfMemory|Cuda Runtime \(out of memory\)
means: >-
  The device's own memory ran out. The pod's memory limit has nothing to do with it.
candidates: [workload.gpu-memory]
