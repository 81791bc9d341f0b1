package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Malformed;
import java.util.List;
import java.util.Optional;

/** What {@code rbln-smi -j -g} printed. */
public record RblnSmi(@Key("KMD_version") String driverVersion, List<Npu> devices) {
  /** One NPU of the report. */
  public record Npu(String device, String uuid, String status, @Key("group_id") String group) {
    /** Busy and initialising are states that pass. */
    boolean isFaulty() {
      return !status.matches("(?i)|normal|ready|busy|init");
    }
  }

  /** Empty where the program is absent or prints no report. */
  static Optional<RblnSmi> read(CommandOutput output, String source) {
    int start = output.text().indexOf('{');
    if (start < 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(Documents.read(output.text().substring(start), RblnSmi.class));
    } catch (Malformed malformed) {
      throw Unknown.because(source, "its report is cut short or is not JSON");
    }
  }

  List<DeviceFault> faults(String source) {
    return devices.stream()
        .filter(Npu::isFaulty)
        .map(
            npu ->
                new DeviceFault(
                    npu.device(),
                    "its status is " + npu.status(),
                    Vendor.Recovery.REBOOT,
                    new Quote(
                        source, npu.device() + " (" + npu.uuid() + "): status " + npu.status())))
        .toList();
  }
}
