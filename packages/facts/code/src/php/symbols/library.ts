// `array` is a keyword, so its class has an underscore.

export const library: readonly string[] = [
  `<?php
/** @template T */
class _array {
  /** @var T */
  public $__item__;
}`,
];
