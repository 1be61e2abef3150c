name: midq
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
