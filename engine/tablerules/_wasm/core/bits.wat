;; Sets of more than 62 bits, such as who knows which card of several packs.

(func $limbs (param $x i64) (result i32)
  (if (is @x #WIDE) (then (return (len @x))))
  (need (i32.eqz (odd @x)))
  #2)

;; The 32 bits at this place, which may be below the first or above the last.
(func $limb (param $x i64) (param $i i32) (result i64) (local $last i32)
  (if (i32.lt_s @i #0) (then (return ##0)))
  (if (i32.eqz (odd @x)) (then
    (return (i64.and ##0xFFFFFFFF (i64.shr_s @x (select ##63 (select ##33 ##1 @i) (i32.gt_u @i #1)))))))
  (local.set $last (i32.sub (len @x) #1))
  (i64.and ##0xFFFFFFFF
    (if (result i64) (i32.gt_u @i @last) (then (i64.shr_s (item @x @last) ##63)) (else (i64.shr_s (item @x @i) ##1)))))

(func $put_limb (param $x i64) (param $i i32) (param $bits i64)
  (i64.store (i32.add (data @x) (i32.shl @i #3)) (i64.shl (i64.and @bits ##0xFFFFFFFF) ##1)))

;; Drop the limbs that only repeat the sign, so that equal numbers are alike.
(func $trimmed (param $x i64) (result i64) (local $last i32) (local $below i32) (local $high i64) (local $low i64)
  (local.set $last (i32.sub (len @x) #1))
  (local.set $high (i64.extend32_s (i64.shr_u (item @x @last) ##1)))
  (loop $more
    (local.set $below (i32.sub @last #1))
    (local.set $low (i64.shr_u (item @x @below) ##1))
    (if (i32.and (i32.gt_u @last #1) (i64.eq @high (i64.shr_s (i64.extend32_s @low) ##63))) (then
      (local.set $high (i64.extend32_s @low))
      (local.set $last @below)
      (br $more))))
  (if (i32.and (i32.eq @last #1) (i64.lt_u (i64.add @high ##0x40000000) ##0x80000000)) (then
    (return (i64.shl (i64.or (i64.shl @high ##32) @low) ##1))))
  (i64.store (i32.add (data @x) (i32.shl @last #3)) (i64.shl @high ##1))
  (i32.store (at @x) (i32.add @last #1))
  @x)

(func $bitwise (param $a i64) (param $b i64) (param $both i64) (param $either i64) (result i64)
    (local $n i32) (local $i i32) (local $made i64) (local $x i64) (local $y i64)
  (local.set $n (call $limbs @a))
  (local.set $i (call $limbs @b))
  (local.set $n (select @n @i (i32.gt_u @n @i)))
  (local.set $made (new @n #WIDE))
  (loop $more
    (local.set $n (i32.sub @n #1))
    (local.set $x (call $limb @a @n))
    (local.set $y (call $limb @b @n))
    (call $put_limb @made @n (i64.or (i64.and (i64.and @x @y) @both) (i64.and (i64.xor @x @y) @either)))
    (br_if $more @n))
  (return_call $trimmed @made))

(func $and (param $a i64) (param $b i64) (result i64) (return_call $bitwise @a @b ##-1 ##0))

(func $xor (param $a i64) (param $b i64) (result i64) (return_call $bitwise @a @b ##0 ##-1))

(func $or (param $a i64) (param $b i64) (result i64)
  (if (i32.or (is @a #SET) (is @a #DICT)) (then (return (call $py.union @a @b))))
  (return_call $bitwise @a @b ##-1 ##-1))

(func $ior (param $a i64) (param $b i64) (result i64)
  (if (i32.or (is @a #SET) (is @a #DICT)) (then (return (call $py.updated @a @b))))
  (return_call $bitwise @a @b ##-1 ##-1))

;; Shift right, or left if `by` is less than 0.
(func $shifted (param $x i64) (param $by i32) (result i64) (local $n i32) (local $made i64) (local $from i32)
  (local.set $n (i32.sub (call $limbs @x) (i32.shr_s @by #5)))
  (local.set $made (new (local.tee $n (select @n #2 (i32.gt_s @n #2))) #WIDE))
  (loop $more
    (local.set $n (i32.sub @n #1))
    (local.set $from (i32.add @n (i32.shr_s @by #5)))
    (call $put_limb @made @n (i64.shr_u
      (i64.or (call $limb @x @from) (i64.shl (call $limb @x (i32.add @from #1)) ##32))
      (i64.extend_i32_u (i32.and @by #31))))
    (br_if $more @n))
  (return_call $trimmed @made))

(func $lshift (param $x i64) (param $by i64) (result i64) (local $n i64)
  (need (i64.lt_u (local.tee $n (i64.rotr @by ##1)) ##100000))
  (if (i32.and (i32.eqz (odd @x)) (i64.lt_u @n ##63)) (then
    (if (i64.eq (i64.shr_s (i64.shl @x @n) @n) @x) (then (return (i64.shl @x @n))))))
  (return_call $shifted @x (i32.sub #0 (i32.wrap_i64 @n))))

(func $rshift (param $x i64) (param $by i64) (result i64)
  (need (i64.lt_u (i64.rotr @by ##1) ##100000))
  (return_call $shifted @x (i32.wrap_i64 (i64.shr_u @by ##1))))
