package dev.gpumedic.fleet.upgrade;

import java.util.List;

/** Something on a node that has a version. */
public enum Part {
  DRIVER,
  OPERATOR,
  TOOLKIT,
  /** The toolkit, where an operator runs it from an image. */
  TOOLKIT_IMAGE,
  KUBERNETES,
  CONTAINERD,
  UBUNTU,
  /** The newest compute API that the images of the node's pods name. */
  API;

  /** Those that a user can ask to upgrade. */
  static final List<Part> UPGRADED = List.of(DRIVER, OPERATOR, TOOLKIT);
}
