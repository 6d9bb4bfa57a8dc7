;; Dicts and sets. Each has a list of keys, in the order in which they came, and then an index if it is large enough to
;; need one: a list of pairs of a hash and a place in the first list, counted from 1.

(func $hash (param $x i64) (result i64) (local $sum i64) (local $each i64) (local $i i32)
  (local.set $sum @x)
  (block $summed
    (br_if $summed (i32.eqz (i32.or (deep @x) (is @x #WORD))))
    (if (is @x #WORD) (then (br_if $summed (i32.wrap_i64 (local.tee $sum (i64.load32_u offset=12 (at @x)))))))
    (need (i32.eqz (is @x #LIST)))
    (if (is @x #FLOAT) (then
      (local.set $sum (i64.load offset=8 (at @x)))
      (br_if $summed (f64.ne (call $real @x) (f64.floor (call $real @x))))
      (local.set $sum (call $int @x))
      (br $summed)))
    (if (i32.or (i32.and (tag @x) #OWN_EQUALITY) (i32.and (i32.eq (i32.and (tag @x) #7) #DEEP)
          (i32.eqz (i32.or (is @x #TEXT) (i32.or (is @x #WIDE) (is @x #FRACTION))))))
      (then (local.set $sum (call $dunder.hash.0 @x)) (br $summed)))
    (local.set $sum ##1)
    (loop $more
      (if (i32.lt_u @i (len @x)) (then
        (if (i32.and (i32.wrap_i64 (local.tee $each (item @x @i))) #1) (then (local.set $each (call $hash @each))))
        (local.set $sum (i64.mul (i64.add (i64.rotl @sum ##23) @each) ##0x2545F4914F6CDD1D))
        (local.set $i (i32.add @i #1))
        (br $more))))
    (local.set $sum (i64.shr_u @sum ##32))
    (if (is @x #WORD) (then (i64.store32 offset=12 (at @x) @sum))))
  (stirred @sum))

(func $raw_hash (param $x i64) (result i64) (i64.and (i64.shr_u (call $hash @x) ##20) ##-2))

(func $find (param $table i64) (param $key i64) (result i32)
    (local $keys i64) (local $index i64) (local $hash i64) (local $probe i32) (local $place i32) (local $i i32)
  (local.set $keys (i64.load offset=16 (at @table)))
  (local.set $index (i64.load offset=24 (at @table)))
  (if (is @index #NONE) (then
    (if (deep @key) (then (return_call $position @keys @key)))
    ;; No key is deep, or there would be an index. To look at them all is quicker than to guess wrongly where to stop.
    (local.set $probe #-1)
    (loop $each
      (if (i32.lt_u @i (len @keys)) (then
        (local.set $probe (select @i @probe (i64.eq (item @keys @i) @key)))
        (local.set $i (i32.add @i #1))
        (br $each))))
    (return @probe)))
  (local.set $probe (i32.wrap_i64 (i64.shr_u (local.tee $hash (hashed @key)) ##32)))
  (loop $more
    (local.set $place (i32.add (data @index) (i32.shl (i32.and @probe (i32.sub (len @index) #2)) #3)))
    (local.set $i (i32.sub (i32.shr_u (i32.load offset=8 @place) #1) #1))
    (if (i32.lt_s @i #0) (then (return #-1)))
    (if (i64.eq (i64.load @place) @hash) (then
      (if (i64.eq (item @keys @i) @key) (then (return @i)))
      (if (call $equal (item @keys @i) @key) (then (return @i)))))
    (local.set $probe (i32.add @probe #2))
    (br $more))
  (unreachable))

(func $raw_find (param $table i64) (param $key i64) (result i64)
  (i64.shl (i64.extend_i32_s (call $find @table @key)) ##1))

(func $enter (param $index i64) (param $key i64) (param $i i32) (local $hash i64) (local $probe i32) (local $place i32)
  (local.set $probe (i32.wrap_i64 (i64.shr_u (local.tee $hash (hashed @key)) ##32)))
  (loop $more
    (local.set $place (i32.add (data @index) (i32.shl (i32.and @probe (i32.sub (len @index) #2)) #3)))
    (local.set $probe (i32.add @probe #2))
    (br_if $more (i32.load offset=8 @place)))
  (i64.store @place @hash)
  (i64.store offset=8 @place (i64.extend_i32_u (i32.shl (i32.add @i #1) #1))))

;; Add a key that isn't there.
(func $raw_file (param $table i64) (param $key i64) (result i64) (local $keys i64) (local $index i64)
  (local.set $keys (call $appended (i64.load offset=16 (at @table)) @key))
  (local.set $index (i64.load offset=24 (at @table)))
  (if (is @index #NONE)
    (then (if (i32.or (deep @key) (i32.gt_u (len @keys) #14)) (then (return_call $raw_index @table))))
    (else
      (if (i32.gt_u (i32.mul (len @keys) #3) (len @index)) (then (return_call $raw_index @table)))
      (call $enter @index @key (i32.sub (len @keys) #1))))
  ##NONE)

;; A set has a bit for each of its items that is a small number, such as a card of one pack.
(func $raw_add_all (param $set i64) (param $items i64) (result i64)
    (local $i i32) (local $each i64) (local $bit i64) (local $keys i64) (local $mask i64) (local $n i32)
  (if (i32.eqz (seq @items)) (then (local.set $items (call $sequence @items))))
  (local.set $keys (i64.load offset=16 (at @set)))
  (if (i32.gt_u (i32.add (len @keys) (len @items)) (i32.load offset=8 (at @keys))) (then (call $grow @keys (len @items))))
  (loop $more
    (local.set $mask (i64.load offset=32 (at @set)))
    (local.set $n (len @keys))
    (block $other (loop $small
      (br_if $other (i32.ge_u @i (len @items)))
      (br_if $other (i64.ge_u (local.tee $bit (i64.rotr (local.tee $each (item @items @i)) ##1)) ##62))
      (i64.store (i32.add (data @keys) (i32.shl @n #3)) @each)
      (local.set $n (i32.add @n (i64.eqz (i64.and @mask (local.tee $bit (i64.shl ##2 @bit))))))
      (local.set $mask (i64.or @mask @bit))
      (local.set $i (i32.add @i #1))
      (br $small)))
    (i32.store (at @keys) @n)
    (i64.store offset=32 (at @set) @mask)
    (if (i32.lt_u @i (len @items)) (then
      (if (i32.lt_s (call $find @set @each) #0) (then (drop (call $raw_file @set @each))))
      (local.set $i (i32.add @i #1))
      (br $more))))
  ##NONE)

;; Whether any item is a number with its bit in the mask. To look at all is quicker than to guess wrongly where to stop.
(func $any_in_bits (param $mask i64) (param $items i64) (result i32)
    (local $place i32) (local $end i32) (local $bit i64) (local $found i64)
  (if (i32.eqz (seq @items)) (then (local.set $items (call $sequence @items))))
  (local.set $end (i32.add (local.tee $place (data @items)) (i32.shl (len @items) #3)))
  (if (i32.eq @place @end) (then (return #0)))
  (loop $more
    (local.set $bit (i64.rotr (i64.load @place) ##1))
    (local.set $found (i64.or @found (select (i64.shr_u @mask @bit) ##0 (i64.lt_u @bit ##64))))
    (br_if $more (i32.ne (local.tee $place (i32.add @place #8)) @end)))
  (i32.and (i32.wrap_i64 @found) #1))

(func $raw_overlaps (param $set i64) (param $items i64) (result i64) (local $i i32) (local $each i64) (local $bit i64)
  (local.set $each (i64.load offset=16 (at @set)))
  (local.set $bit (i64.load offset=32 (at @set)))
  (if (i32.and (seq @items) (i32.eq (len @each) (i32.wrap_i64 (i64.popcnt @bit)))) (then
    (return (i64.extend_i32_u (i32.shl (call $any_in_bits (i64.shr_u @bit ##1) @items) #1)))))
  (if (i32.eqz (seq @items)) (then (local.set $items (call $sequence @items))))
  (loop $more
    (if (i32.lt_u @i (len @items)) (then
      (if (i64.lt_u (local.tee $bit (i64.rotr (local.tee $each (item @items @i)) ##1)) ##62)
        (then (if (i64.ne (i64.and (i64.shr_u (i64.load offset=32 (at @set)) @bit) ##2) ##0) (then (return ##2))))
        (else (if (i32.ge_s (call $find @set @each) #0) (then (return ##2)))))
      (local.set $i (i32.add @i #1))
      (br $more))))
  ##0)

(func $raw_index (param $table i64) (result i64) (local $keys i64) (local $index i64) (local $i i32) (local $needed i32)
  (local.set $keys (i64.load offset=16 (at @table)))
  (local.set $needed (i32.gt_u (len @keys) #14))
  (loop $more
    (if (i32.and (i32.eqz @needed) (i32.lt_u @i (len @keys))) (then
      (local.set $index (item @keys @i))
      (local.set $needed (deep @index))
      (local.set $i (i32.add @i #1))
      (br $more))))
  (i64.store offset=24 (at @table) ##NONE)
  (if (i32.eqz @needed) (then (return ##NONE)))
  (local.set $index (new (i32.shl #8 (i32.sub #32 (i32.clz (i32.or (len @keys) #3)))) #TUPLE))
  (local.set $i #0)
  (loop $more
    (v128.store (i32.add (data @index) (i32.shl @i #3)) (v128.const i64x2 0 0))
    (br_if $more (i32.lt_u (local.tee $i (i32.add @i #2)) (len @index))))
  (local.set $i #0)
  (loop $more
    (call $enter @index (item @keys @i) @i)
    (br_if $more (i32.lt_u (local.tee $i (i32.add @i #1)) (len @keys))))
  (i64.store offset=24 (at @table) @index)
  ##NONE)
