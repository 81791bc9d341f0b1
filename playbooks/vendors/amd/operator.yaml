table: owner-settings
vendor: amd
kind: DeviceConfig
paths:
  plugin:
    tolerations: spec.devicePlugin.devicePluginTolerations
    image: spec.devicePlugin.devicePluginImage
    imagePullPolicy: spec.devicePlugin.devicePluginImagePullPolicy
  feature-discovery:
    tolerations: spec.devicePlugin.nodeLabellerTolerations
    image: spec.devicePlugin.nodeLabellerImage
    imagePullPolicy: spec.devicePlugin.nodeLabellerImagePullPolicy
  dra-driver:
    tolerations: spec.draDriver.tolerations
    image: spec.draDriver.image
    imagePullPolicy: spec.draDriver.imagePullPolicy
  exporter:
    tolerations: spec.metricsExporter.tolerations
    image: spec.metricsExporter.image
    imagePullPolicy: spec.metricsExporter.imagePullPolicy
    resources: spec.metricsExporter.resource
---
# A change under spec.driver or spec.selector can unload the driver, so its reach stays unknown.
table: reach
vendor: amd
fields:
  - kinds: [deviceconfig]
    under: [spec.devicePlugin, spec.draDriver, spec.metricsExporter]
    response: operands-restart
