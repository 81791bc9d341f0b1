package dev.gpumedic.view.screen.widget;

import dev.gpumedic.playbook.Verdict;
import dev.gpumedic.playbook.spec.Severity;

/** What a piece of text means. {@link Palette} gives it a colour, where there is colour. */
public enum Tone {
  PLAIN,
  STRONG,
  FAINT,
  ACCENT,
  GOOD,
  WARN,
  BAD,
  /** The chosen row, and the open tab. */
  SELECTED,
  /** What must not be overlooked: a mode, a search hit. */
  BADGE,
  /** The decisive line of a log, and a lost connection. */
  ALARM;

  public static Tone of(Severity severity) {
    return switch (severity) {
      case ERROR -> BAD;
      case WARNING -> WARN;
      case ADVICE -> ACCENT;
    };
  }

  static Tone of(Verdict verdict) {
    return switch (verdict) {
      case PASSED -> GOOD;
      case FAILED -> BAD;
      case UNKNOWN -> WARN;
      case SKIPPED -> FAINT;
    };
  }
}
