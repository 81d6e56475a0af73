# The tables of hipDNN's Graph. Each field has its key in the JSON, and they are in the order of their slots.
# A field of kind in, out, maybe_in or maybe_out is a tensor's uid, and its key ends in _tensor_uid.
# A tolerance is that of hipDNN's tests, for an output of float, of half and of bfloat16.
graph: {name: text, compute_data_type: DataType, intermediate_data_type: DataType, io_data_type: DataType,
        tensors: tensors, nodes: nodes, preferred_engine_id: long, is_override_shape_enabled: bool}
tensor: {uid: long, name: text, data_type: DataType, strides: longs, dims: longs, virtual: bool, value_type: ValueType,
         value: value, is_runtime_pass_by_value: bool, ragged_offset_tensor_uid: long, alignment: long,
         ragged_offset_multiplier: long}
node: {name: text, compute_data_type: DataType, type: node_type, attributes: attributes}

# Each counts from 0.
enums:
  DataType: [unset, float, half, bfloat16, double, uint8, int32, int8, fp8_e4m3, fp8_e5m2, fp8_e8m0, fp4_e2m1, fp6_e2m3,
             fp6_e3m2, int4, int64, boolean, fp8_e4m3_fnuz, fp8_e5m2_fnuz]
  ValueType: [none, Float32Value, Float16Value, BFloat16Value, Float8Value, Int32Value, Float64Value, Int64Value,
              BoolValue]
  Convolution: [unset, convolution, cross_correlation]
  Phase: [not_set, inference, training]
  Diagonal: [top_left, bottom_right]
  Attention: [auto, composite, unified]
  Reduction: [not_set, add, mul, min, max, amax, avg, norm1, norm2, mul_no_zeros]
  Resampling: [not_set, maxpool, avgpool_exclude_padding, avgpool_include_padding]
  Padding: [padding_not_set, neg_inf_pad, zero_pad]
  Pointwise: [unset, abs, add, add_square, binary_select, ceil, cmp_eq, cmp_ge, cmp_gt, cmp_le, cmp_lt, cmp_neq, div,
              elu_bwd, elu_fwd, erf, exp, floor, gelu_approx_tanh_bwd, gelu_approx_tanh_fwd, gelu_bwd, gelu_fwd,
              gen_index, identity, log, logical_and, logical_not, logical_or, max_op, min_op, mul, neg, reciprocal,
              relu_bwd, relu_fwd, rsqrt, sigmoid_bwd, sigmoid_fwd, sin, softplus_bwd, softplus_fwd, sqrt, sub,
              swish_bwd, swish_fwd, tan, tanh_bwd, tanh_fwd]

node_types:
  BatchnormInferenceAttributes:
    tag: 1
    tolerance: [2.0e-4, 5.0e-4, 8.0e-3]
    fields: {x: in, mean: in, inv_variance: in, scale: in, bias: in, y: out}
  PointwiseAttributes:
    tag: 2
    tolerance: [1.0e-5, 1.0e-3, 1.0e-2]
    fields: {operation: Pointwise, relu_lower_clip: float, relu_upper_clip: float, relu_lower_clip_slope: float,
             axis_tensor_uid: long, in_0: in, in_1: maybe_in, in_2: maybe_in, out_0: out, swish_beta: float,
             elu_alpha: float, softplus_beta: float}
  BatchnormBackwardAttributes:
    tag: 3
    tolerance: [2.0e-3, 4.0e-4, 3.0e-3]
    fields: {dy: in, x: in, mean: maybe_in, inv_variance: maybe_in, scale: in, peer_stats_tensor_uid: longs, dx: out,
             dscale: out, dbias: out}
  BatchnormAttributes:
    tag: 4
    tolerance: [4.0e-3, 4.0e-3, 8.0e-3]
    fields: {x: in, scale: in, bias: in, epsilon: in, peer_stats_tensor_uid: longs, prev_running_mean: maybe_in,
             prev_running_variance: maybe_in, momentum: maybe_in, y: out, mean: maybe_out, inv_variance: maybe_out,
             next_running_mean: maybe_out, next_running_variance: maybe_out}
  ConvolutionFwdAttributes:
    tag: 5
    tolerance: [1.0e-5, 1.0e-1, 1.0e-1]
    fields: {x: in, w: in, y: out, pre_padding: longs, post_padding: longs, stride: longs, dilation: longs,
             conv_mode: Convolution}
  ConvolutionBwdAttributes:
    tag: 6
    tolerance: [8.5e-6, 2.0e-2, 2.0e-2]
    fields: {dy: in, w: in, dx: out, pre_padding: longs, post_padding: longs, stride: longs, dilation: longs,
             conv_mode: Convolution}
  ConvolutionWrwAttributes:
    tag: 7
    tolerance: [2.0e-4, 2.0e-1, 2.0e-1]
    fields: {x: in, dy: in, dw: out, pre_padding: longs, post_padding: longs, stride: longs, dilation: longs,
             conv_mode: Convolution}
  BatchnormInferenceAttributesVarianceExt:
    tag: 8
    tolerance: [2.0e-4, 8.0e-4, 7.0e-3]
    fields: {x: in, mean: in, variance: in, scale: in, bias: in, y: out, epsilon: in}
  MatmulAttributes:
    tag: 9
    tolerance: [1.0e-5, 1.0e-2, 1.0e-2]
    fields: {a: in, b: in, c: out}
  RMSNormAttributes:
    tag: 10
    tolerance: [4.0e-3, 4.0e-3, 8.0e-3]
    fields: {x: in, scale: in, epsilon: in, y: out, bias: maybe_in, inv_rms: maybe_out, forward_phase: Phase}
  LayernormAttributes:
    tag: 11
    tolerance: [1.0e-4, 1.0e-3, 1.0e-2]
    fields: {x: in, scale: in, bias: in, epsilon: in, y: out, normalized_dim_count: long, mean: maybe_out,
             inv_variance: maybe_out, forward_phase: Phase}
  SdpaAttributes:
    tag: 12
    tolerance: [1.0e-5, 1.0e-2, 1.0e-2]
    fields: {q: in, k: in, v: in, o: out, attn_mask: maybe_in, scale: maybe_in, seq_len_q: maybe_in,
             seq_len_kv: maybe_in, seed: maybe_in, offset: maybe_in, dropout_mask: maybe_in, dropout_scale: maybe_in,
             page_table_k: maybe_in, page_table_v: maybe_in, block_mask: maybe_in, sink_token: maybe_in,
             descale_q: maybe_in, descale_k: maybe_in, descale_v: maybe_in, descale_s: maybe_in, scale_s: maybe_in,
             scale_o: maybe_in, stats: maybe_out, max: maybe_out, sum_exp: maybe_out, rng_dump: maybe_out,
             amax_s: maybe_out, amax_o: maybe_out, generate_stats: bool, alibi_mask: bool, padding_mask: bool,
             causal_mask: bool, causal_mask_bottom_right: bool, dropout_probability: float, attn_scale_value: float,
             left_bound: long, right_bound: long, max_seq_len_kv: int, diagonal_alignment: Diagonal,
             mma_core_mode: DataType, implementation: Attention}
  BlockScaleDequantizeAttributes:
    tag: 13
    tolerance: [1.0e-3, 1.0e-3, 1.0e-3]
    fields: {x: in, scale: in, y: out, block_size: ints, is_negative_scale: bool}
  SdpaBackwardAttributes:
    tag: 15
    tolerance: [1.0e-5, 1.0e-2, 1.0e-2]
    fields: {q: in, k: in, v: in, o: in, do: in, stats: in, dq: out, dk: out, dv: out, scale: maybe_in,
             attn_mask: maybe_in, seq_len_q: maybe_in, seq_len_kv: maybe_in, seed: maybe_in, offset: maybe_in,
             dropout_mask: maybe_in, dropout_scale: maybe_in, dropout_scale_inv: maybe_in, dbias: maybe_out,
             alibi_mask: bool, padding_mask: bool, causal_mask: bool, causal_mask_bottom_right: bool,
             dropout_probability: float, attn_scale_value: float, left_bound: long, right_bound: long,
             diagonal_alignment: Diagonal}
  RMSNormBackwardAttributes:
    tag: 17
    tolerance: [4.0e-3, 4.0e-3, 8.0e-3]
    fields: {dy: in, x: in, scale: in, inv_rms: in, dx: out, dscale: out, dbias: maybe_out}
  ReductionAttributes:
    tag: 18
    tolerance: [1.0e-5, 1.0e-2, 5.0e-2]
    fields: {mode: Reduction, in: in, out: out, is_deterministic: bool}
  ResampleFwdAttributes:
    tag: 19
    tolerance: [1.0e-5, 1.0e-3, 1.0e-2]
    fields: {x: in, y: out, index: maybe_out, pre_padding: longs, post_padding: longs, stride: longs, window: longs,
             resample_mode: Resampling, padding_mode: Padding, generate_index: bool}
  LayernormBackwardAttributes:
    tag: 20
    tolerance: [1.0e-4, 1.0e-3, 1.0e-2]
    fields: {dy: in, x: in, scale: in, mean: maybe_in, inv_variance: maybe_in, epsilon: maybe_in, dx: out, dscale: out,
             dbias: out, normalized_dim_count: long}
  ResampleBwdAttributes:
    tag: 21
    tolerance: [1.0e-5, 1.0e-3, 1.0e-2]
    fields: {dy: in, dx: out, index: maybe_in, pre_padding: longs, post_padding: longs, stride: longs, window: longs,
             resample_mode: Resampling, padding_mode: Padding}
