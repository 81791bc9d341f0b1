package dev.gpumedic.playbook.expression;

import org.jspecify.annotations.Nullable;

/** An expression does not compile, or fails when it runs. */
public final class ExpressionError extends RuntimeException {
  private final String problem;

  ExpressionError(String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.problem = problem;
  }

  public ExpressionError(String problem) {
    this(problem, null);
  }

  public String problem() {
    return problem;
  }
}
