-- One row is an aspect or topic that is frequent both in a slice and among its rivals, the widest gap first.
create or replace function sentidb.compare_drivers(corpus text, slice jsonb, against jsonb default null)
returns table (
    aspect text, complaints bigint, complaint_share float8, stars_lost float8,
    rival_complaints bigint, rival_complaint_share float8, rival_stars_lost float8,
    gap float8, gap_low float8, gap_high float8, verdict text
)
language sql stable
as $$
    select
        aspect, own.complaints, own.complaint_share, own.stars_lost,
        rivals.complaints, rivals.complaint_share, rivals.stars_lost, gap, gap - margin, gap + margin,
        -- Dozens are compared at once, so a verdict takes three standard errors.
        case
            when greatest(own.complaints, rivals.complaints) < 5 or abs(gap) <= 1.5 * margin then null
            when gap > 0 and own.complaint_share > rivals.complaint_share then 'worse'
            when gap < 0 and own.complaint_share < rivals.complaint_share then 'better'
        end
    from sentidb.drivers(corpus, slice) as own
    join sentidb.drivers(corpus, coalesce(against, sentidb.rest_of(slice))) as rivals using (aspect)
    cross join lateral (
        select
            own.stars_lost - rivals.stars_lost as gap,
            sqrt((own.stars_lost_high - own.stars_lost) ^ 2 + (rivals.stars_lost_high - rivals.stars_lost) ^ 2) as margin
    ) as difference
    order by gap desc, aspect
$$;

comment on function sentidb.compare_drivers is 'The stars that each complaint costs a slice, beside what it costs its rivals: the other reviews, or against. gap is the difference, with its 95% interval. verdict is worse or better only where the evidence is clear.';
