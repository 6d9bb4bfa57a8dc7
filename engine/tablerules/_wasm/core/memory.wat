;; Memory is an arena. Nothing checks for its end, as to write past that traps.

(func $list (result i64) (local $at i32)
  (local.set $at (global.get $top))
  (global.set $top (i32.add @at #128))
  (i32.store @at #0)
  (i32.store offset=4 @at (i32.add @at #16))
  (i32.store offset=8 @at #14)
  (i64.or (i64.shl (i64.extend_i32_u @at) ##32) ##LIST))

(func $generator (param $n i32) (param $tag i32) (result i64) (local $made i64)
  (local.set $made (new @n @tag))
  (i32.store (at @made) #0)
  (i32.store offset=8 (at @made) #0)
  @made)

(func $float (param $x f64) (result i64) (local $at i32)
  (local.set $at (global.get $top))
  (global.set $top (i32.add @at #16))
  (i64.store @at ##0)
  (f64.store offset=8 @at @x)
  (i64.or (i64.shl (i64.extend_i32_u @at) ##32) ##FLOAT))

(func $copy (param $to i32) (param $from i32) (param $n i32)
  (block $done (loop $more
    (br_if $done (i32.eqz @n))
    (i64.store @to (i64.load @from))
    (local.set $to (i32.add @to #8))
    (local.set $from (i32.add @from #8))
    (local.set $n (i32.sub @n #1))
    (br $more))))

(func $copied (param $from i32) (param $n i32) (param $tag i32) (result i64) (local $made i64)
  (local.set $made (new @n @tag))
  (copy_fresh (i32.add (at @made) #16) @from @n)
  @made)

(func $raw_spare (param $x i64) (result i64) (i64.load offset=8 (at @x)))

(func $raw_with_spare (param $x i64) (param $spare i64) (result i64) (i64.store offset=8 (at @x) @spare) @x)

;; A copy of all of a value that lies above the mark.
(func $moved (param $x i64) (param $mark i32) (result i64) (local $made i64)
  (if (i32.or (i32.eqz (odd @x)) (i32.lt_u (at @x) @mark)) (then (return @x)))
  (if (is @x #FLOAT) (then (return (call $float (f64.load offset=8 (at @x))))))
  (need (i32.ne (i32.and (tag @x) #4095) #GENERATOR))
  (local.set $made (call $copied (data @x) (len @x) (tag @x)))
  (if (is @x #WORKED_SUM) (then (drop (call $raw_with_spare @made (call $moved (call $raw_spare @x) @mark)))))
  (call $move_items @made @mark)
  @made)

(func $move_items (param $x i64) (param $mark i32) (local $place i32) (local $end i32) (local $each i64)
  (local.set $place (data @x))
  (local.set $end (i32.add @place (i32.shl (len @x) #3)))
  (block $done (loop $more
    (br_if $done (i32.ge_u @place @end))
    (local.set $each (i64.load @place))
    (if (i32.and (odd @each) (i32.ge_u (at @each) @mark)) (then (i64.store @place (call $moved @each @mark))))
    (local.set $place (i32.add @place #8))
    (br $more))))

(func $rescue (param $x i64) (param $mark i32) (local $home i64)
  (if (is @x #NONE) (then (return)))
  (need (i32.lt_u (at @x) @mark))
  (if (i32.ge_u (data @x) @mark) (then
    (local.set $home (call $copied (data @x) (len @x) #TUPLE))
    (i32.store offset=4 (at @x) (data @home))
    (i32.store offset=8 (at @x) (len @x))))
  (call $move_items @x @mark))

(func $raw_mark (result i64) (i64.shl (i64.extend_i32_u (global.get $top)) ##1))

;; Python is told, since it remembers what it has read at each address.
(func $free (param $mark i32) (result i64) (global.set $top @mark) (i64.store #72 ##1) ##NONE)

;; What the two older objects hold is copied out of the way, and then back down to the mark.
(func $raw_keep (param $since i64) (param $a i64) (param $b i64) (result i64) (local $mark i32) (local $away i32)
  (local.set $mark (i32.wrap_i64 (i64.shr_u @since ##1)))
  (global.set $breath (i32.sub (global.get $breath) (i32.add #4096 (i32.sub (global.get $top) @mark))))
  (if (i32.lt_s (global.get $breath) #0) (then (global.set $breath #50000000) (drop (call $raw_call_out ##0 ##NONE))))
  (if (i32.and (is @a #NONE) (is @b #NONE)) (then (return_call $free @mark)))
  ;; While little is in use, a little more costs less than the copying.
  (if (i32.and (i32.lt_u (i32.sub (global.get $top) @mark) #16384)
               (i32.lt_u (i32.sub (global.get $top) (global.get $bottom)) #4000000)) (then (return ##NONE)))
  (local.set $away (i32.add (global.get $top) #262144))
  (global.set $top @away)
  (call $rescue @a @mark)
  (call $rescue @b @mark)
  (need (i32.lt_u (i32.add @mark (i32.sub (global.get $top) @away)) (i32.sub @away #64)))
  (drop (call $free @mark))
  (call $rescue @a @mark)
  (call $rescue @b @mark)
  ##NONE)

;; Between calls nothing points to a remembered result, so those of a long run needn't all be from its first games.
(func $forget_if_full
  (if (i32.gt_u (global.get $kept) (i32.sub (global.get $kept_end) #4000000)) (then
    (memory.fill #MEMO #0 (i32.sub #CONSTANTS #MEMO))
    (global.set $kept (global.get $kept_start)))))

;; The results of pure functions are kept below the arena, until there is no more room there.
(func $raw_remembered (param $function i64) (param $args i64) (result i64)
    (local $key i64) (local $place i32) (local $found i64) (local $top i32)
  (local.set $key (i64.add (call $hash @args) @function))
  (local.set $place (i32.add #MEMO (i32.shl (i32.and (i32.wrap_i64 (i64.shr_u @key ##20)) #16383) #5)))
  (if (i64.eq (i64.load @place) @key) (then
    (if (i32.and (i64.eq (i64.load offset=8 @place) @function) (call $equal (i64.load offset=16 @place) @args))
      (then (return (i64.load offset=24 @place))))))
  (local.set $found (call $spread.0 @function @args))
  (local.set $top (global.get $top))
  (if (i32.lt_u (global.get $kept) (global.get $kept_end)) (then
    (global.set $top (global.get $kept))
    (i64.store offset=16 @place (call $moved @args (global.get $arena)))
    (i64.store offset=24 @place (call $moved @found (global.get $arena)))
    (need (i32.lt_u (i32.add (global.get $top) #64) (global.get $arena)))
    (i64.store offset=8 @place @function)
    (i64.store @place @key)
    (global.set $kept (global.get $top))
    (global.set $top @top)))
  @found)
