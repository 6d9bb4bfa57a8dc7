;; Sequences.

(func $grow (param $x i64) (param $more i32) (local $room i32) (local $home i64)
  (local.set $room (i32.add (i32.add (i32.shl (len @x) #1) @more) #4))
  (local.set $home (new @room #TUPLE))
  (copy_fresh (data @home) (data @x) (len @x))
  (i32.store offset=4 (at @x) (data @home))
  (i32.store offset=8 (at @x) @room))

(func $appended (param $x i64) (param $each i64) (result i64)
  (if (i32.eq (len @x) (i32.load offset=8 (at @x))) (then (call $grow @x #1)))
  (i64.store (i32.add (data @x) (i32.shl (len @x) #3)) @each)
  (i32.store (at @x) (i32.add (len @x) #1))
  @x)

(func $extended (param $x i64) (param $more i64) (result i64) (local $n i32)
  (if (i32.eqz (seq @more)) (then (local.set $more (call $sequence @more))))
  (local.set $n (len @more))
  (if (i32.gt_u (i32.add (len @x) @n) (i32.load offset=8 (at @x))) (then (call $grow @x @n)))
  (if (i32.eq @n #1)
    (then (i64.store (i32.add (data @x) (i32.shl (len @x) #3)) (i64.load (data @more))))
    (else (call $copy (i32.add (data @x) (i32.shl (len @x) #3)) (data @more) @n)))
  (i32.store (at @x) (i32.add (len @x) @n))
  @x)

(func $raw_shorten (param $x i64) (param $n i64) (result i64)
  (need (is @x #LIST))
  (i32.store (at @x) (i32.wrap_i64 (i64.shr_u @n ##1)))
  ##NONE)

(func $resume (param $x i64) (result i64)
  (return_call_indirect (param i64) (result i64) @x (i32.shr_u (tag @x) #12)))

(func $raw_resume (param $x i64) (result i64)
  (need (i32.eq (i32.and (tag @x) #4095) #GENERATOR))
  (return_call $resume @x))

;; A sequence or a generator.
(func $iterable (param $x i64) (result i64)
  (if (i32.or (seq @x) (i32.eq (i32.and (tag @x) #4095) #GENERATOR)) (then (return @x)))
  (if (i32.or (is @x #DICT) (is @x #SET)) (then (return (i64.load offset=16 (at @x)))))
  (return_call $iterable (call $dunder.iter.0 @x)))

(func $sequence (param $x i64) (result i64) (local $made i64) (local $each i64)
  (local.set $x (call $iterable @x))
  (if (seq @x) (then (return @x)))
  (local.set $made (call $list))
  (loop $more
    (local.set $each (call_indirect (param i64) (result i64) @x (i32.shr_u (tag @x) #12)))
    (if (i64.ne @each ##UNSET) (then
      (if (i32.eq (len @made) (i32.load offset=8 (at @made))) (then (call $grow @made #1)))
      (i64.store (i32.add (data @made) (i32.shl (len @made) #3)) @each)
      (i32.store (at @made) (i32.add (len @made) #1))
      (br $more))))
  @made)

(func $tuple (param $x i64) (result i64)
  (if (is @x #TUPLE) (then (return @x)))
  (if (i32.eqz (seq @x)) (then (local.set $x (call $sequence @x))))
  (return_call $copied (data @x) (len @x) #TUPLE))

(func $listed (param $x i64) (result i64)
  (if (i32.eqz (seq @x)) (then (local.set $x (call $sequence @x))))
  (return_call $copied (data @x) (len @x) #LIST))

(func $is_text (param $x i64) (result i32) (i32.or (is @x #TEXT) (is @x #WORD)))

;; What a slice of this, or a sum, is tagged with.
(func $plain_tag (param $x i64) (result i32)
  (if (i32.or (is @x #LIST) (is @x #BYTES)) (then (return (tag @x))))
  (if (seq @x) (then (return #TUPLE)))
  (need (call $is_text @x))
  #TEXT)

(func $bound (param $end i64) (param $n i64) (param $usual i64) (param $least i64) (result i64)
  (if (is @end #NONE) (then (return @usual)))
  (need (i32.eqz (odd @end)))
  (local.set $end (i64.shr_s @end ##1))
  (if (i64.lt_s @end ##0) (then
    (local.set $end (i64.add @end @n))
    (return (select @least @end (i64.lt_s @end ##0)))))
  (select (i64.add @n @least) @end (i64.ge_s @end @n)))

;; A slice of a tuple shares its items.
(func $slice (param $x i64) (param $low i64) (param $high i64) (result i64)
    (local $n i64) (local $from i32) (local $at i32)
  (if (i32.eqz (is @x #TUPLE)) (then (drop (call $plain_tag @x))))
  (local.set $n (i64.extend_i32_u (len @x)))
  (local.set $low (if (result i64) (i64.le_u (i64.rotr @low ##1) @n)
    (then (i64.shr_u @low ##1))
    (else (if (result i64) (is @low #NONE) (then ##0) (else (call $bound @low @n ##0 ##0))))))
  (local.set $high (if (result i64) (i64.le_u (i64.rotr @high ##1) @n)
    (then (i64.shr_u @high ##1))
    (else (if (result i64) (is @high #NONE) (then @n) (else (call $bound @high @n @n ##0))))))
  (local.set $n (select (i64.sub @high @low) ##0 (i64.gt_s @high @low)))
  (local.set $from (i32.add (data @x) (i32.shl (i32.wrap_i64 @low) #3)))
  (if (i32.eqz (is @x #TUPLE)) (then (return_call $copied @from (i32.wrap_i64 @n) (call $plain_tag @x))))
  (local.set $at (global.get $top))
  (global.set $top (i32.add @at #16))
  (i32.store @at (i32.wrap_i64 @n))
  (i32.store offset=4 @at @from)
  (i64.or (i64.shl (i64.extend_i32_u @at) ##32) ##TUPLE))

(func $stepped (param $x i64) (param $low i64) (param $high i64) (param $step i64) (result i64)
    (local $n i64) (local $back i32) (local $span i64) (local $made i64) (local $to i32) (local $tag i32)
  (local.set $tag (call $plain_tag @x))
  (local.set $n (i64.extend_i32_u (len @x)))
  (local.set $step (i64.shr_s @step ##1))
  (local.set $back (i64.lt_s @step ##0))
  (local.set $low (call $bound @low @n (select (i64.sub @n ##1) ##0 @back) (select ##-1 ##0 @back)))
  (local.set $high (call $bound @high @n (select ##-1 @n @back) (select ##-1 ##0 @back)))
  (local.set $span (i64.add (i64.sub @high @low) (i64.add @step (select ##1 ##-1 @back))))
  (local.set $n (i64.div_s @span @step))
  (local.set $made (new (i32.wrap_i64 (select @n ##0 (i64.gt_s @n ##0))) @tag))
  (local.set $to (data @made))
  (block $done (loop $more
    (br_if $done (i64.le_s @n ##0))
    (i64.store @to (i64.load (i32.add (data @x) (i32.shl (i32.wrap_i64 @low) #3))))
    (local.set $to (i32.add @to #8))
    (local.set $low (i64.add @low @step))
    (local.set $n (i64.sub @n ##1))
    (br $more)))
  @made)

;; x[:low] + x[high:], which is how an item is taken out.
(func $spliced (param $x i64) (param $low i64) (param $high i64) (result i64)
    (local $made i64) (local $from i32) (local $to i32)
  (if (i32.eqz (i32.and (is @x #TUPLE) (i32.and
        (i64.le_u (i64.rotr @low ##1) (i64.rotr @high ##1)) (i64.le_u (i64.rotr @high ##1) (i64.extend_i32_u (len @x))))))
    (then (return_call $add (call $slice @x ##NONE @low) (call $slice @x @high ##NONE))))
  (local.set $to (i32.shr_u (tag @low) #1))
  (local.set $from (i32.shr_u (tag @high) #1))
  (local.set $made (new (i32.sub (i32.add (len @x) @to) @from) #TUPLE))
  (copy_fresh (data @made) (data @x) @to)
  (copy_fresh (i32.add (data @made) (i32.shl @to #3)) (i32.add (data @x) (i32.shl @from #3)) (i32.sub (len @x) @from))
  @made)

(func $joined (param $a i64) (param $b i64) (result i64) (local $tag i32) (local $made i64)
  (if (i32.and (is @a #TUPLE) (is @b #TUPLE))
    (then
      (if (i32.eqz (len @a)) (then (return @b)))
      (if (i32.eqz (len @b)) (then (return @a)))
      (local.set $tag #TUPLE))
    (else (need (i32.eq (local.tee $tag (call $plain_tag @a)) (call $plain_tag @b)))))
  (local.set $made (new (i32.add (len @a) (len @b)) @tag))
  (copy_fresh (data @made) (data @a) (len @a))
  (copy_fresh (i32.add (data @made) (i32.shl (len @a) #3)) (data @b) (len @b))
  @made)

;; x + (each,), or x += (each,).
(func $one_longer (param $x i64) (param $each i64) (param $in_place i32) (result i64) (local $made i64)
  (if (i32.eqz (is @x #TUPLE)) (then
    (if (i32.and @in_place (is @x #LIST)) (then (return_call $appended @x @each)))
    (need (i32.and (seq @x) (i32.eqz (i32.or (is @x #LIST) (is @x #BYTES)))))))
  (local.set $made (new (i32.add (len @x) #1) #TUPLE))
  (copy_fresh (i32.add (at @made) #16) (data @x) (len @x))
  (i64.store offset=16 (i32.add (at @made) (i32.shl (len @x) #3)) @each)
  @made)

;; Where the item is, or -1.
(func $position (param $x i64) (param $wanted i64) (result i32) (local $place i32) (local $end i32) (local $each i64)
  (local.set $place (data @x))
  (local.set $end (i32.add @place (i32.shl (len @x) #3)))
  (if (i32.eqz (deep @wanted)) (then (loop $quickly
    (if (i32.eq @place @end) (then (return #-1)))
    (if (i64.eq (local.tee $each (i64.load @place)) @wanted) (then (return (i32.shr_u (i32.sub @place (data @x)) #3))))
    (if (i32.eqz (deep @each)) (then (local.set $place (i32.add @place #8)) (br $quickly))))))
  (return_call $position_from @x @wanted (i32.shr_u (i32.sub @place (data @x)) #3)))

(func $position_from (param $x i64) (param $wanted i64) (param $i i32) (result i32) (local $each i64)
  (loop $more
    (if (i32.lt_u @i (len @x)) (then
      (if (i64.eq (local.tee $each (item @x @i)) @wanted) (then (return @i)))
      (if (i32.or (deep @each) (deep @wanted)) (then (if (call $equal @each @wanted) (then (return @i)))))
      (local.set $i (i32.add @i #1))
      (br $more))))
  #-1)

(func $raw_count (param $x i64) (param $wanted i64) (result i64)
    (local $i i32) (local $each i64) (local $n i32) (local $deep i32)
  (loop $quickly
    (if (i32.lt_u @i (len @x)) (then
      (local.set $n (i32.add @n (i64.eq (local.tee $each (item @x @i)) @wanted)))
      (local.set $deep (i32.or @deep (deep @each)))
      (local.set $i (i32.add @i #1))
      (br $quickly))))
  (if (i32.or @deep (deep @wanted)) (then
    (local.set $n (local.tee $i #0))
    (loop $more
      (if (local.tee $i (i32.add (call $position_from @x @wanted @i) #1)) (then
        (local.set $n (i32.add @n #1))
        (br $more))))))
  (i64.extend_i32_u (i32.shl @n #1)))

;; The items at some places.
(func $raw_picked (param $x i64) (param $places i64) (result i64) (local $made i64) (local $i i32) (local $from i32)
  (local.set $made (new (len @places) #TUPLE))
  (loop $more
    (if (i32.lt_u @i (len @places)) (then
      (local.set $from (i32.shr_u (i32.wrap_i64 (item @places @i)) #1))
      (i64.store offset=16 (i32.add (at @made) (i32.shl @i #3)) (item @x @from))
      (local.set $i (i32.add @i #1))
      (br $more))))
  @made)

;; Sort without a branch, if the keys are different numbers below 64: an item's place is the count of lower keys.
(func $ranked (param $items i64) (param $keys i64) (result i32)
    (local $i i32) (local $n i32) (local $from i32) (local $old i32) (local $all i64) (local $mask i64) (local $key i64)
  (local.set $n (i32.shl (len @keys) #3))
  (local.set $from (data @keys))
  (loop $more
    (local.set $all (i64.or @all (local.tee $key (i64.rotr (i64.load (i32.add @from @i)) ##1))))
    (local.set $mask (i64.or @mask (i64.shl ##1 @key)))
    (br_if $more (i32.lt_u (local.tee $i (i32.add @i #8)) @n)))
  (if (i32.or (i64.ge_u @all ##64) (i32.ne (i32.wrap_i64 (i64.popcnt @mask)) (len @keys))) (then (return #0)))
  (local.set $key (call $copied (data @items) (len @items) #TUPLE))
  (local.set $old (data @key))
  (loop $more
    (local.set $key (i64.shr_u (i64.load (i32.add @from (local.tee $i (i32.sub @i #8)))) ##1))
    (i64.store
      (i32.add (data @items) (i32.shl (i32.wrap_i64 (i64.popcnt (i64.and @mask (i64.sub (i64.shl ##1 @key) ##1)))) #3))
      (i64.load (i32.add @old @i)))
    (br_if $more @i))
  #1)

;; Sort each run of so many items by insertion, and their keys with them if there are several runs.
(func $raw_sort_runs (param $items i64) (param $keys i64) (param $run i64) (result i64)
    (local $i i32) (local $first i32) (local $to i32) (local $apart i32) (local $item i64) (local $key i64) (local $other i64)
  (if (i32.and (i32.gt_u (len @keys) #3) (i32.le_u (len @keys) (i32.shr_u (tag @run) #1))) (then
    (if (call $ranked @items @keys) (then (return ##NONE)))))
  (local.set $apart (i32.sub (data @items) (data @keys)))
  (loop $each
    (if (i32.lt_u (local.tee $i (i32.add @i #1)) (len @keys)) (then
      (local.set $first (i32.add (data @keys) (i32.shl (i32.and @i (i32.sub #0 (i32.shr_u (tag @run) #1))) #3)))
      (local.set $key (i64.load (local.tee $to (i32.add (data @keys) (i32.shl @i #3)))))
      (local.set $item (i64.load (i32.add @to @apart)))
      (block $placed (loop $back
        (br_if $placed (i32.eq @to @first))
        (local.set $other (i64.load (i32.sub @to #8)))
        (if (i32.or (odd @key) (odd @other))
          (then (if (i32.and (is @key #FLOAT) (is @other #FLOAT))
            (then (br_if $placed (f64.ge (f64.load offset=8 (at @key)) (f64.load offset=8 (at @other)))))
            (else (br_if $placed (i32.ge_s (call $order @key @other) #0)))))
          (else (br_if $placed (i64.ge_s @key @other))))
        (i64.store @to @other)
        (i64.store (i32.add @to @apart) (i64.load (i32.add (local.tee $to (i32.sub @to #8)) @apart)))
        (br $back)))
      (i64.store @to @key)
      (i64.store (i32.add @to @apart) @item)
      (br $each))))
  ##NONE)

(func $raw_position (param $x i64) (param $wanted i64) (result i64)
  (i64.shl (i64.extend_i32_s (call $position @x @wanted)) ##1))
