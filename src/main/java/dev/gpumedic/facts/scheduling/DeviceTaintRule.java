package dev.gpumedic.facts.scheduling;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.evidence.kube.Taint;
import dev.gpumedic.facts.model.ClusterFacts;
import java.util.List;
import java.util.Optional;

/** An administrator's taint on DRA devices, which their ResourceSlices do not show. */
record DeviceTaintRule(Meta metadata, DeviceTaintRule.Spec spec) implements ApiObject {
  static final Kind<DeviceTaintRule> KIND =
      Kinds.declared("DeviceTaintRule", DeviceTaintRule.class);

  /** Without a selector it taints nothing, and with an empty one everything. */
  record Spec(Optional<Selector> deviceSelector, Taint taint) {}

  record Selector(
      String driver,
      String pool,
      String device,
      String deviceClassName,
      List<DeviceClass.Selector> selectors) {}

  boolean taints(ClusterFacts cluster, DraDevices.Identity id, ResourceSlice.Device device) {
    return spec.deviceSelector()
        .filter(
            it ->
                allows(it.driver(), id.driver())
                    && allows(it.pool(), id.pool())
                    && allows(it.device(), id.device()))
        .filter(it -> matches(it.selectors(), id, device))
        .filter(
            it ->
                it.deviceClassName().isEmpty()
                    || cluster
                        .snapshot()
                        .find(Kinds.DEVICE_CLASS, "", it.deviceClassName())
                        .filter(named -> matches(named.spec().selectors(), id, device))
                        .isPresent())
        .isPresent();
  }

  private static boolean allows(String wanted, String actual) {
    return wanted.isEmpty() || wanted.equals(actual);
  }

  private static boolean matches(
      List<DeviceClass.Selector> selectors, DraDevices.Identity id, ResourceSlice.Device device) {
    return DeviceSelector.of(selectors.stream()).test(id.driver(), device)
        == DeviceSelector.Result.MATCHES;
  }
}
