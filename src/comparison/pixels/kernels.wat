;; The loops over pixels, in WebAssembly's 128-bit SIMD. `kernels.ts` assembles this and types it.
;; Parameters are byte addresses, but for counts. A pixel is red, green, blue and alpha, and a vector
;; holds four. A loop may read and write up to one vector past the end of a buffer.
(module
  (import "env" "memory" (memory 1))

  ;; Widens pixels of red, green and blue to opaque ones of four bytes.
  (func (export "addAlpha") (param $rgb i32) (param $out i32) (param $pixels i32)
    (loop $next
      (v128.store (local.get $out)
        (v128.or
          (i8x16.swizzle (v128.load (local.get $rgb)) (v128.const i8x16 0 1 2 0 3 4 5 0 6 7 8 0 9 10 11 0))
          (v128.const i32x4 0xff000000 0xff000000 0xff000000 0xff000000)))
      (local.set $rgb (i32.add (local.get $rgb) (i32.const 12)))
      (local.set $out (i32.add (local.get $out) (i32.const 16)))
      (local.set $pixels (i32.sub (local.get $pixels) (i32.const 4)))
      (br_if $next (i32.gt_s (local.get $pixels) (i32.const 0)))))

  ;; Writes a byte for each pair of pixels: the largest difference in any channel.
  (func (export "writeDistances") (param $as i32) (param $bs i32) (param $out i32) (param $pixels i32)
    (local $a v128) (local $b v128) (local $gaps v128)
    (loop $next
      (local.set $a (v128.load (local.get $as)))
      (local.set $b (v128.load (local.get $bs)))
      (local.set $gaps
        (if (result v128) (i32.eq (i32.const 0x8888) (i32.and (i32.const 0x8888)
              (i8x16.bitmask (i8x16.eq (v128.and (local.get $a) (local.get $b)) (v128.const i32x4 -1 -1 -1 -1)))))
          ;; All eight pixels are opaque.
          (then (i8x16.sub (i8x16.max_u (local.get $a) (local.get $b)) (i8x16.min_u (local.get $a) (local.get $b))))
          (else (call $translucentGaps (local.get $a) (local.get $b)))))
      ;; Folds each pixel's largest byte into its first, and stores those four.
      (local.set $gaps (i8x16.max_u (local.get $gaps) (i32x4.shr_u (local.get $gaps) (i32.const 16))))
      (local.set $gaps (i8x16.max_u (local.get $gaps) (i32x4.shr_u (local.get $gaps) (i32.const 8))))
      (v128.store (local.get $out)
        (i8x16.swizzle (local.get $gaps) (v128.const i8x16 0 4 8 12 0 0 0 0 0 0 0 0 0 0 0 0)))
      (local.set $as (i32.add (local.get $as) (i32.const 16)))
      (local.set $bs (i32.add (local.get $bs) (i32.const 16)))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (local.set $pixels (i32.sub (local.get $pixels) (i32.const 4)))
      (br_if $next (i32.gt_s (local.get $pixels) (i32.const 0)))))

  ;; For each channel, ceil(|a × alpha of a − b × alpha of b| / 255). Alpha itself counts as 255.
  (func $translucentGaps (param $a v128) (param $b v128) (result v128)
    (local $alphaA v128) (local $alphaB v128)
    (local.set $alphaA (call $spreadAlpha (local.get $a)))
    (local.set $alphaB (call $spreadAlpha (local.get $b)))
    (local.set $a (v128.or (local.get $a) (v128.const i32x4 0xff000000 0xff000000 0xff000000 0xff000000)))
    (local.set $b (v128.or (local.get $b) (v128.const i32x4 0xff000000 0xff000000 0xff000000 0xff000000)))
    (call $divideBy255
      (call $absoluteDifference
        (i16x8.extmul_low_i8x16_u (local.get $a) (local.get $alphaA))
        (i16x8.extmul_low_i8x16_u (local.get $b) (local.get $alphaB)))
      (call $absoluteDifference
        (i16x8.extmul_high_i8x16_u (local.get $a) (local.get $alphaA))
        (i16x8.extmul_high_i8x16_u (local.get $b) (local.get $alphaB)))
      (i32.const 254)))

  ;; How many of `length` bytes exceed `threshold`.
  (func (export "countAbove") (param $at i32) (param $length i32) (param $threshold i32) (result i32)
    (local $bits i32) (local $count i32)
    (loop $next
      (local.set $bits
        (i8x16.bitmask (i8x16.gt_u (v128.load (local.get $at)) (i8x16.splat (local.get $threshold)))))
      (if (i32.lt_s (local.get $length) (i32.const 16))
        ;; Shifts out the bits of the bytes past the end.
        (then (local.set $bits (i32.shl (local.get $bits) (i32.sub (i32.const 32) (local.get $length))))))
      (local.set $count (i32.add (local.get $count) (i32.popcnt (local.get $bits))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (local.set $length (i32.sub (local.get $length) (i32.const 16)))
      (br_if $next (i32.gt_s (local.get $length) (i32.const 0))))
    (local.get $count))

  ;; Adds each pixel's brightness on white, in thousandths by the weights of Rec. 601, to an i32.
  (func (export "addLuma") (param $row i32) (param $sums i32) (param $pixels i32)
    (local $four v128)
    (loop $next
      (local.set $four (v128.load (local.get $row)))
      (if (i32x4.bitmask (i32x4.lt_u (local.get $four) (v128.const i32x4 0xff000000 0xff000000 0xff000000 0xff000000)))
        (then (local.set $four (call $onWhite (local.get $four)))))
      (v128.store (local.get $sums)
        (i32x4.add (v128.load (local.get $sums))
          (i32x4.add
            (i32x4.dot_i16x8_s ;; Red and blue.
              (v128.and (local.get $four) (v128.const i16x8 255 255 255 255 255 255 255 255))
              (v128.const i16x8 299 114 299 114 299 114 299 114))
            (i32x4.dot_i16x8_s ;; Green and alpha.
              (i16x8.shr_u (local.get $four) (i32.const 8))
              (v128.const i16x8 587 0 587 0 587 0 587 0)))))
      (local.set $row (i32.add (local.get $row) (i32.const 16)))
      (local.set $sums (i32.add (local.get $sums) (i32.const 16)))
      (local.set $pixels (i32.sub (local.get $pixels) (i32.const 4)))
      (br_if $next (i32.gt_s (local.get $pixels) (i32.const 0)))))

  ;; For each channel, 255 − round((255 − channel) × alpha / 255).
  (func $onWhite (param $four v128) (result v128)
    (local $alpha v128)
    (local.set $alpha (call $spreadAlpha (local.get $four)))
    (v128.not
      (call $divideBy255
        (i16x8.extmul_low_i8x16_u (v128.not (local.get $four)) (local.get $alpha))
        (i16x8.extmul_high_i8x16_u (v128.not (local.get $four)) (local.get $alpha))
        (i32.const 127))))

  ;; Writes `groups` of four f64s. Each is the weighted sum of `taps` values that lie `step` bytes apart.
  (func (export "convolve")
    (param $values i32) (param $step i32) (param $weights i32) (param $taps i32) (param $out i32) (param $groups i32)
    (local $at i32) (local $tap i32) (local $weight v128) (local $low v128) (local $high v128)
    (loop $nextGroup
      (local.set $at (local.get $values))
      (local.set $tap (i32.const 0))
      (local.set $low (v128.const f64x2 0 0))
      (local.set $high (v128.const f64x2 0 0))
      (loop $nextTap
        (local.set $weight (v128.load64_splat (i32.add (local.get $weights) (i32.shl (local.get $tap) (i32.const 3)))))
        (local.set $low (f64x2.add (local.get $low) (f64x2.mul (local.get $weight) (v128.load (local.get $at)))))
        (local.set $high (f64x2.add (local.get $high) (f64x2.mul (local.get $weight) (v128.load offset=16 (local.get $at)))))
        (local.set $at (i32.add (local.get $at) (local.get $step)))
        (local.set $tap (i32.add (local.get $tap) (i32.const 1)))
        (br_if $nextTap (i32.lt_s (local.get $tap) (local.get $taps))))
      (v128.store (local.get $out) (local.get $low))
      (v128.store offset=16 (local.get $out) (local.get $high))
      (local.set $values (i32.add (local.get $values) (i32.const 32)))
      (local.set $out (i32.add (local.get $out) (i32.const 32)))
      (local.set $groups (i32.sub (local.get $groups) (i32.const 1)))
      (br_if $nextGroup (i32.gt_s (local.get $groups) (i32.const 0)))))

  ;; Copies each pixel's alpha into all four of its bytes.
  (func $spreadAlpha (param $four v128) (result v128)
    (i8x16.swizzle (local.get $four) (v128.const i8x16 3 3 3 3 7 7 7 7 11 11 11 11 15 15 15 15)))

  (func $absoluteDifference (param $a v128) (param $b v128) (result v128)
    (i16x8.sub (i16x8.max_u (local.get $a) (local.get $b)) (i16x8.min_u (local.get $a) (local.get $b))))

  ;; floor((x + bias) / 255) of sixteen u16s, as bytes. Below 65,535, floor(y / 255) is
  ;; (y + 1 + (y >> 8)) >> 8.
  (func $divideBy255 (param $low v128) (param $high v128) (param $bias i32) (result v128)
    (local.set $low (i16x8.add (local.get $low) (i16x8.splat (local.get $bias))))
    (local.set $high (i16x8.add (local.get $high) (i16x8.splat (local.get $bias))))
    (i8x16.narrow_i16x8_u
      (i16x8.shr_u
        (i16x8.add (i16x8.add (local.get $low) (i16x8.splat (i32.const 1))) (i16x8.shr_u (local.get $low) (i32.const 8)))
        (i32.const 8))
      (i16x8.shr_u
        (i16x8.add (i16x8.add (local.get $high) (i16x8.splat (i32.const 1))) (i16x8.shr_u (local.get $high) (i32.const 8)))
        (i32.const 8)))))
