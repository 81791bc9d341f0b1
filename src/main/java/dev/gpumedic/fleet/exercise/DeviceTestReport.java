package dev.gpumedic.fleet.exercise;

import dev.gpumedic.onboard.TestOutput;
import dev.gpumedic.support.Words;
import dev.gpumedic.vendor.tool.DeviceResult;
import dev.gpumedic.vendor.tool.TestReportFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a test ended.
 *
 * @param gaps what it could not test, a sentence each
 */
public record DeviceTestReport(DeviceTestPlan plan, List<DeviceResult> devices, List<String> gaps) {
  /** Only the first is a pass. */
  public enum Verdict {
    PASSED,
    FAILED,
    /** No device failed, and some were not tested. */
    INCOMPLETE,
    NOT_RUN
  }

  public static DeviceTestReport notRun(DeviceTestPlan plan, String why) {
    return new DeviceTestReport(
        plan,
        List.of(),
        Stream.concat(Stream.of("The test did not run: " + why), plan.gaps().stream()).toList());
  }

  static DeviceTestReport of(DeviceTestPlan plan, TestOutput output) {
    List<DeviceResult> devices =
        plan.program()
            .map(program -> program.prints().orElse(TestReportFormat.LINES).read(output.text()))
            .orElseGet(
                () ->
                    output.devices(plan.vendor().test()).stream()
                        .map(
                            name ->
                                new DeviceResult(
                                    name,
                                    DeviceResult.State.PASSED,
                                    "a pod can see it; nothing was computed"))
                        .toList());
    String ending =
        "it exited with status " + output.exit() + " and printed " + output.quoted() + ".";
    if (devices.isEmpty()) {
      return notRun(plan, ending);
    }
    List<String> gaps = new ArrayList<>(plan.gaps());
    if (devices.size() < plan.expected()) {
      gaps.add(
          "The pod was given %s, and reported on only %d."
              .formatted(Words.count(plan.expected(), plan.vendor().device()), devices.size()));
    }
    if (output.exit() != 0
        && devices.stream().allMatch(each -> each.state() == DeviceResult.State.PASSED)) {
      gaps.add("The test reported no failing device, but " + ending);
    }
    return new DeviceTestReport(plan, devices, gaps);
  }

  public Verdict verdict() {
    if (!named(DeviceResult.State.FAILED).isEmpty()) {
      return Verdict.FAILED;
    } else if (named(DeviceResult.State.PASSED).isEmpty() && !diagnosticReachedADevice()) {
      return Verdict.NOT_RUN;
    }
    return gaps.isEmpty() && named(DeviceResult.State.UNTESTED).isEmpty()
        ? Verdict.PASSED
        : Verdict.INCOMPLETE;
  }

  public boolean passed() {
    return verdict() == Verdict.PASSED;
  }

  /** A clause. */
  public String summary() {
    String passed = Words.count(named(DeviceResult.State.PASSED).size(), plan.vendor().device());
    return switch (verdict()) {
      case PASSED ->
          passed
              + (plan.depth() == DeviceTestPlan.Depth.LISTING
                  ? " can be seen in a pod; nothing was computed"
                  : " passed")
              + (plan.standingFaults().isEmpty()
                  ? ""
                  : ", but that does not clear the fault on record");
      case FAILED -> Words.list(named(DeviceResult.State.FAILED)) + " failed";
      case INCOMPLETE ->
          named(DeviceResult.State.PASSED).isEmpty()
              ? "the test ran, but it warned about or skipped checks of "
                  + Words.list(named(DeviceResult.State.UNTESTED))
              : passed + " passed, but not every device was tested";
      case NOT_RUN -> "no device was tested";
    };
  }

  /** Each failing device, with its error. */
  String failures() {
    return devices.stream()
        .filter(each -> each.state() == DeviceResult.State.FAILED)
        .map(each -> each.device() + ": " + each.detail())
        .collect(Collectors.joining("; "));
  }

  /** A quick test that leaves a device untested never started on it; a long one may have. */
  private boolean diagnosticReachedADevice() {
    return plan.depth() == DeviceTestPlan.Depth.LONG
        && devices.stream().anyMatch(each -> !each.device().equals(DeviceResult.WHOLE_NODE));
  }

  private List<String> named(DeviceResult.State state) {
    return devices.stream()
        .filter(each -> each.state() == state)
        .map(DeviceResult::device)
        .toList();
  }
}
