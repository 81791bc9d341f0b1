package dev.gpumedic.facts.model;

import java.util.List;
import java.util.function.Supplier;

/** Reads evidence that would sharpen an answer, where the answer must stand without it. */
public final class Tolerant {
  private Tolerant() {}

  /** Unknown until the read has been tried; empty if it cannot be had. */
  public static <T> List<T> list(ClusterFacts cluster, Supplier<List<T>> read) {
    return cluster.whicheverKnown(List.<Supplier<List<T>>>of(read, List::of)).get(0);
  }
}
