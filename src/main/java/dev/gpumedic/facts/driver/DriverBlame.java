package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.logs.DeviceWords;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import java.util.function.Predicate;

/** Whether a pod's failure is evidence against its node's driver. */
public final class DriverBlame {
  private DriverBlame() {}

  public static boolean blamesDriver(PodTrouble trouble) {
    Predicate<Quote> blames = said -> DeviceWords.blameDriver(said.text());
    return !outlived(trouble)
        && (trouble.messages().stream().anyMatch(blames)
            || trouble.logs().stream().anyMatch(blames));
  }

  /** Whether it has failed for good, and a newer pod has got a device on its node and works. */
  public static boolean outlived(PodTrouble trouble) {
    PodFacts pod = trouble.pod();
    return pod.phase().equals("Failed")
        && pod.node().filter(node -> Devices.of(node).servedSince(pod)).isPresent();
  }
}
