# The headers and tests of the libraries that sit on HIP. docs/writing-a-case.md describes the format.
format: 1
documents:
  - release: "2336cb716c"
    url: https://github.com/ROCm/rocm-libraries/blob/2336cb716c/projects/miopen/test/gtest/smoke_tuning_policy.cpp
    sources:
      CPU_TuningPolicy_NONE:
        says: >-
          MIOpen's own tests: the policy starts as None, and each reads back. An unknown one, which changes nothing, a
          null handle and a null output are refused.
        codes: [BadParm]
        leaves: [libraries/miopen]

  - release: "07647551bf"
    url: https://github.com/ROCm/rocm-libraries/blob/07647551bf/projects/miopen/driver/driver.cpp
    sources:
      MIOpenDriver:
        says: Its help says that --use_hip_graph 1 captures and replays its iterations, and that 0 does not.
        leaves: [libraries/probe/positive/runs/probe=miopen_driver]

  - release: "00fbdf0636"
    url: https://github.com/ROCm/rocm-libraries/blob/00fbdf0636/projects/miopen/driver/conv_driver.hpp
    sources:
      conv_driver.hpp:
        says: With -V 1 the driver compares its convolution with a reference, and prints that it verifies or has failed.
        leaves:
          - libraries/probe/positive/runs/probe=miopen_driver/conv
          - libraries/probe/positive/runs/probe=miopen_driver/conv_without_graph

  - release: "07647551bf"
    url: https://github.com/ROCm/rocm-libraries/blob/07647551bf/projects/miopen/driver/
    sources:
      activ_driver.hpp:
        at: activ_driver.hpp
        says: With -V 1 the driver prints a line for each direction whose numbers match those of the CPU.
        leaves: [libraries/probe/positive/runs/probe=miopen_driver/activ]
      bn_driver.hpp:
        at: bn_driver.hpp
        says: With -V 1 the driver prints that the forward pass verifies, or which of its results has failed.
        leaves: [libraries/probe/positive/runs/probe=miopen_driver/bnorm]

  - release: "00f73948a5"
    url: https://github.com/ROCm/rocm-libraries/blob/00f73948a5/projects/hipdnn/plugin_sdk/include/hipdnn_plugin_sdk/PluginApi.h
    sources:
      PluginApi.h:
        says: >-
          Every hipDNN plugin gives its name, version and type. It keeps its last error for each thread, and ignores a
          null place for that.
        leaves:
          - libraries/hipdnn/positive/exports
          - libraries/hipdnn/positive/identity
          - libraries/hipdnn/negative/last_error

  - release: "0574176a62"
    url: https://github.com/ROCm/rocm-libraries/blob/0574176a62/projects/hipdnn/plugin_sdk/include/hipdnn_plugin_sdk/EnginePluginApi.h
    sources:
      EnginePluginApi.h:
        says: >-
          Describes an engine plugin's entry points: how engines are counted and listed, that destroying details clears
          them, that a context needs its inputs no more, and that the three for serializing go together. From
          API 1.4.0 a plugin names an engine or declines to, and the id of one that it names is the name's FNV-1a hash.
        leaves: [libraries/hipdnn/positive]
        except: [libraries/hipdnn/positive/identity]

  - release: "081a458134"
    url: https://github.com/ROCm/rocm-libraries/blob/081a458134/dnn-providers/integration-tests/src/harness/tolerance/ToleranceResolver.hpp
    sources:
      ToleranceResolver.hpp:
        says: >-
          An engine's output must match a bundle's within the loosest tolerance of the graph's nodes for the output's
          type, taken as both the absolute and the relative bound.
        leaves: [libraries/hipdnn/positive/executes]

  - release: "117ce5aa4b"
    url: https://github.com/ROCm/rocm-libraries/blob/117ce5aa4b/projects/hipdnn/plugin_sdk/include/hipdnn_plugin_sdk/EnginePluginImpl.inl
    sources:
      EnginePluginImpl.inl:
        says: >-
          The entry points that the SDK gives a plugin refuse a null argument with this code. The headers do not say so.
        codes: [BAD_PARAM]
        leaves: [libraries/hipdnn/negative/refuses]
