;; Numbers. A whole number that outgrows 63 bits traps, unless it is only used as a set of bits.

(func $real (param $x i64) (result f64)
  (if (is @x #FLOAT) (then (return (f64.load offset=8 (at @x)))))
  (if (is @x #FRACTION) (then
    (return (f64.div (call $real (i64.load offset=16 (at @x))) (call $real (i64.load offset=24 (at @x)))))))
  (need (i64.lt_u (i64.rotr (i64.add @x ##0x40000000000000) ##1) ##0x40000000000000))
  (f64.convert_i64_s (i64.shr_s @x ##1)))

(func $whole (param $x f64) (result i64)
  (need (f64.lt (f64.abs @x) (f64.const 0x1p61)))
  (i64.shl (i64.trunc_sat_f64_s @x) ##1))

(func $int (param $x i64) (result i64)
  (if (i32.eqz (odd @x)) (then (return @x)))
  (if (is @x #FLOAT) (then (return_call $whole (call $real @x))))
  (call $py.truncated @x))

(func $floor (param $x i64) (result i64)
  (if (is @x #FLOAT) (then (return_call $whole (f64.floor (call $real @x)))))
  (local.set $x (call $floordiv @x ##2))
  (need (i32.eqz (odd @x)))
  @x)

(func $sqrt (param $x f64) (result f64) (need (f64.ge @x (f64.const 0))) (f64.sqrt @x))

(func $divided (param $a f64) (param $b f64) (result f64) (need (f64.ne @b (f64.const 0))) (f64.div @a @b))

(func $add (param $a i64) (param $b i64) (result i64) (local $sum i64)
  (if (i32.eqz (i32.or (odd @a) (odd @b))) (then
    (local.set $sum (i64.add @a @b))
    (need (i64.ge_s (i64.and (i64.xor @a @sum) (i64.xor @b @sum)) ##0))
    (return @sum)))
  (if (seq @a) (then (return_call $joined @a @b)))
  (if (i32.or (is @a #FLOAT) (is @b #FLOAT)) (then (return_call $float (f64.add (call $real @a) (call $real @b)))))
  (if (call $is_text @a) (then (return_call $joined @a @b)))
  (call $py.add @a @b))

(func $iadd (param $a i64) (param $b i64) (result i64)
  (if (is @a #TUPLE) (then (return_call $joined @a @b)))
  (if (is @a #LIST) (then (return_call $extended @a @b)))
  (return_call $add @a @b))

(func $sub (param $a i64) (param $b i64) (result i64) (local $rest i64)
  (if (i32.eqz (i32.or (odd @a) (odd @b))) (then
    (local.set $rest (i64.sub @a @b))
    (need (i64.ge_s (i64.and (i64.xor @a @b) (i64.xor @a @rest)) ##0))
    (return @rest)))
  (if (i32.or (is @a #FLOAT) (is @b #FLOAT)) (then (return_call $float (f64.sub (call $real @a) (call $real @b)))))
  (return_call $add @a (call $negative @b)))

(func $negative (param $x i64) (result i64) (need (call $is_number @x)) (return_call $mul @x ##-2))

(func $mul (param $a i64) (param $b i64) (result i64)
  (if (i32.eqz (i32.or (odd @a) (odd @b))) (then
    (need (f64.lt (f64.abs (f64.mul (f64.convert_i64_s @a) (f64.convert_i64_s @b))) (f64.const 0x1.fp63)))
    (return (i64.mul (i64.shr_s @a ##1) @b))))
  (if (i32.or (is @a #FLOAT) (is @b #FLOAT)) (then (return_call $float (f64.mul (call $real @a) (call $real @b)))))
  (if (call $is_number @a) (then (return (call $py.multiply @a @b))))
  (return_call $repeated @a @b))

(func $repeated (param $x i64) (param $times i64) (result i64) (local $made i64) (local $to i32) (local $tag i32)
  (local.set $tag (call $plain_tag @x))
  (need (i32.and (i32.eqz (odd @times)) (i64.lt_s @times ##1000000)))
  (local.set $times (select (i64.shr_s @times ##1) ##0 (i64.gt_s @times ##0)))
  (need (i64.lt_u (i64.mul @times (i64.extend_i32_u (len @x))) ##10000000))
  (local.set $made (new (i32.mul (i32.wrap_i64 @times) (len @x)) @tag))
  (local.set $to (data @made))
  (if (i32.eq (len @x) #1) (then
    (loop $filling
      (v128.store @to (v128.load64_splat (data @x)))
      (local.set $to (i32.add @to #16))
      (br_if $filling (i64.gt_s (local.tee $times (i64.sub @times ##2)) ##0)))
    (return @made)))
  (loop $more
    (if (i64.gt_s @times ##0) (then
      (call $copy @to (data @x) (len @x))
      (local.set $to (i32.add @to (i32.shl (len @x) #3)))
      (local.set $times (i64.sub @times ##1))
      (br $more))))
  @made)

(func $truediv (param $a i64) (param $b i64) (result i64)
  (need (i32.eqz (i32.or (is @a #FRACTION) (is @b #FRACTION))))
  (call $float (call $divided (call $real @a) (call $real @b))))

(func $mod (param $a i64) (param $b i64) (result i64) (local $rest i64)
  (if (i32.or (odd @a) (odd @b)) (then (return (call $py.modulo @a @b))))
  (local.set $rest (i64.rem_s @a @b))
  (select (i64.add @rest @b) @rest (i32.and (i64.ne @rest ##0) (i64.lt_s (i64.xor @rest @b) ##0))))

(func $floordiv (param $a i64) (param $b i64) (result i64) (local $down i32)
  (if (i32.or (odd @a) (odd @b)) (then (return (call $py.floor_divide @a @b))))
  (need (i64.ne @a ##0x8000000000000000))
  (local.set $down (i32.and (i64.ne (i64.rem_s @a @b) ##0) (i64.lt_s (i64.xor @a @b) ##0)))
  (i64.shl (i64.sub (i64.div_s @a @b) (i64.extend_i32_u @down)) ##1))

(func $pow (param $a i64) (param $b i64) (result i64) (call $py.power @a @b))

;; The decimal digits of a small number, as a text. They are written backwards, from the end of the room for them.
(func $raw_digits (param $x i64) (result i64) (local $made i64) (local $to i32) (local $left i64) (local $end i32)
  (local.set $made (new #20 #TEXT))
  (local.set $end (local.tee $to (global.get $top)))
  (local.set $left (i64.shr_u (select (i64.sub ##0 @x) @x (i64.lt_s @x ##0)) ##1))
  (loop $more
    (i64.store (local.tee $to (i32.sub @to #8)) (i64.add ##96 (i64.shl (i64.rem_u @left ##10) ##1)))
    (br_if $more (i64.ne (local.tee $left (i64.div_u @left ##10)) ##0)))
  (if (i64.lt_s @x ##0) (then (i64.store (local.tee $to (i32.sub @to #8)) ##90)))
  (i32.store (at @made) (i32.shr_u (i32.sub @end @to) #3))
  (i32.store offset=4 (at @made) @to)
  @made)

(func $raw_bit_count (param $x i64) (result i64) (need (i32.eqz (odd @x))) (i64.shl (i64.popcnt @x) ##1))

(func $raw_bit_length (param $x i64) (result i64)
  (need (i32.and (i32.eqz (odd @x)) (i64.ge_s @x ##0)))
  (i64.shl (i64.sub ##64 (i64.clz (i64.shr_u @x ##1))) ##1))
