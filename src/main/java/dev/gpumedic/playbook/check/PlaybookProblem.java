package dev.gpumedic.playbook.check;

/** A mistake in a playbook file. */
public record PlaybookProblem(String file, int line, String text) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + text + (text.endsWith(".") || text.endsWith("?") ? "" : ".");
  }
}
