;; What any value can be asked.

(func $truth (param $x i64) (result i32)
  (if (is @x #NONE) (then (return #0)))
  (if (i32.eq (i32.and (tag @x) #4095) #FUNCTION) (then (return #1)))
  (if (is @x #FLOAT) (then (return (f64.ne (f64.load offset=8 (at @x)) (f64.const 0)))))
  (if (call $is_text @x) (then (return (i32.ne (len @x) #0))))
  (i64.ne (call $dunder.bool.0 @x) ##0))

(func $len (param $x i64) (result i64)
  (if (call $is_text @x) (then (return (i64.shl (i64.extend_i32_u (len @x)) ##1))))
  (return_call $dunder.len.0 @x))

(func $place (param $x i64) (param $index i64) (result i32)
  (need (i32.eqz (odd @index)))
  (local.set $index (i64.shr_s @index ##1))
  (if (i64.lt_s @index ##0) (then (local.set $index (i64.add @index (i64.extend_i32_u (len @x))))))
  (need (i64.lt_u @index (i64.extend_i32_u (len @x))))
  (i32.add (data @x) (i32.shl (i32.wrap_i64 @index) #3)))

(func $item (param $x i64) (param $index i64) (result i64) (local $i i32) (local $values i64)
  (if (seq @x) (then (return (i64.load (call $place @x @index)))))
  (if (i32.eqz (is @x #DICT)) (then (return_call $dunder.getitem.1 @x @index)))
  (if (i32.lt_s (local.tee $i (call $find @x @index)) #0) (then
    (need (i64.ne (local.tee $values (i64.load offset=40 (at @x))) ##UNSET))
    (if (i32.eq (i32.and (tag @values) #4095) #FUNCTION) (then
      (local.set $values (call_indirect (param i64 i64) (result i64) @index @values (i32.add (i32.shr_u (tag @values) #12) #1)))
      (call $set_item @x @index @values)))
    (return @values)))
  (local.set $values (i64.load offset=32 (at @x)))
  (item @values @i))

(func $set_item (param $x i64) (param $index i64) (param $value i64) (local $i i32) (local $values i64)
  (if (is @x #LIST) (then (i64.store (call $place @x @index) @value) (return)))
  (need (is @x #DICT))
  (local.set $values (i64.load offset=32 (at @x)))
  (if (i32.lt_s (local.tee $i (call $find @x @index)) #0)
    (then (drop (call $raw_file @x @index)) (drop (call $appended @values @value)))
    (else (i64.store (i32.add (data @values) (i32.shl @i #3)) @value))))

(func $contains (param $x i64) (param $wanted i64) (result i32)
  (if (seq @x) (then (return (i32.ge_s (call $position @x @wanted) #0))))
  (if (i32.and (is @x #SET) (i64.lt_u (i64.rotr @wanted ##1) ##62)) (then
    (return (i32.wrap_i64 (i64.and (i64.shr_u (i64.load offset=32 (at @x)) (i64.add (i64.shr_u @wanted ##1) ##1)) ##1)))))
  (if (i32.or (is @x #SET) (is @x #DICT)) (then (return (i32.ge_s (call $find @x @wanted) #0))))
  (i64.ne (call $dunder.contains.1 @x @wanted) ##0))

(func $is_number (param $x i64) (result i32)
  (i32.or (i32.or (i32.eqz (odd @x)) (is @x #FLOAT)) (i32.or (is @x #FRACTION) (is @x #WIDE))))

(func $equal (param $a i64) (param $b i64) (result i32) (local $i i32) (local $x i64) (local $y i64)
  (if (i64.eq @a @b) (then (return #1)))
  (block $by_items
    (if (i32.and (seq @a) (seq @b)) (then
      (if (i32.and (tag @a) #OWN_EQUALITY) (then (return (i64.ne (call $dunder.eq.1 @a @b) ##0))))
      (if (i32.and (tag @b) #OWN_EQUALITY) (then (return (i64.ne (call $dunder.eq.1 @b @a) ##0))))
      (br_if $by_items (i32.eq (is @a #LIST) (is @b #LIST)))
      (return #0)))
    (br_if $by_items (i32.and (call $is_text @a) (call $is_text @b)))
    (if (i32.or (is @a #FLOAT) (is @b #FLOAT)) (then
      (if (i32.eqz (i32.and (call $is_number @a) (call $is_number @b))) (then (return #0)))
      (return (i32.eqz (call $order @a @b)))))
    (if (i32.or (i32.ne (tag @a) (tag @b)) (i32.eqz (deep @a))) (then (return #0)))
    (br_if $by_items (i32.or (is @a #FRACTION) (is @a #WIDE)))
    (return (i64.ne (call $dunder.eq.1 @a @b) ##0)))
  (if (i32.ne (len @a) (len @b)) (then (return #0)))
  (loop $more
    (if (i32.lt_u @i (len @a)) (then
      (if (i64.ne (local.tee $x (item @a @i)) (local.tee $y (item @b @i))) (then
        (if (i32.eqz (i32.or (deep @x) (deep @y))) (then (return #0)))
        (if (i32.eqz (call $equal @x @y)) (then (return #0)))))
      (local.set $i (i32.add @i #1))
      (br $more))))
  #1)

;; Less than 0, 0 or more than 0.
(func $order (param $a i64) (param $b i64) (result i32)
    (local $i i32) (local $x i64) (local $y i64) (local $p f64) (local $q f64)
  (if (i32.eqz (i32.or (odd @a) (odd @b))) (then (return (i32.sub (i64.gt_s @a @b) (i64.lt_s @a @b)))))
  (if (i32.or (is @a #FLOAT) (is @b #FLOAT)) (then
    (need (i32.eqz (i32.or (is @a #FRACTION) (is @b #FRACTION))))
    (local.set $p (call $real @a))
    (local.set $q (call $real @b))
    (need (i32.and (f64.eq @p @p) (f64.eq @q @q)))
    (return (i32.sub (f64.gt @p @q) (f64.lt @p @q)))))
  (if (call $is_number @a) (then (return (i32.wrap_i64 (call $py.order @a @b)))))
  (if (i32.ne (tag @a) (tag @b)) (then (need (i32.eq (call $plain_tag @a) (call $plain_tag @b)))))
  (need (i32.or (seq @a) (call $is_text @a)))
  (loop $more
    (if (i32.and (i32.lt_u @i (len @a)) (i32.lt_u @i (len @b))) (then
      (if (i64.ne (local.tee $x (item @a @i)) (local.tee $y (item @b @i))) (then
        (if (i32.eqz (i32.or (deep @x) (deep @y))) (then (return_call $order @x @y)))
        (if (i32.eqz (call $equal @x @y)) (then (return_call $order @x @y)))))
      (local.set $i (i32.add @i #1))
      (br $more))))
  (i32.sub (len @a) (len @b)))

;; A word that compares with the bits of b as the value a does with the value b.
(func $stand_in (param $a i64) (param $b i64) (result i64) (local $order i32)
  (need (i64.ne @b ##0x8000000000000000))
  (local.set $order (call $order @a @b))
  (i64.add @b (i64.extend_i32_s (i32.sub (i32.gt_s @order #0) (i32.lt_s @order #0)))))

(func $stand_in_at_most (param $a i64) (param $b i64) (result i64)
  (if (is @a #SET) (then
    (need (is @b #SET))
    (return (i64.add @b (i64.extend_i32_u (i64.eqz (call $dunder.le.1 @a @b)))))))
  (return_call $stand_in @a @b))

(func $stand_in_equal (param $a i64) (param $b i64) (result i64)
  (i64.add @b (i64.extend_i32_u (i32.eqz (call $equal @a @b)))))
